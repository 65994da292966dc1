/* The names that a program gives to its threads or its spans. Some programs make one up for every
 * request, so where there are too many, those that differ only in their numbers become one. */
#pragma once

#include "base/intern.h"
#include "base/writer.h"

/* Set the first three members and leave the rest zero. */
typedef struct {
    uint32_t most_exact; /* with more names than this it is crowded */
    uint32_t most;       /* further names all become the one below */
    const char *overflow;
    Interner names;
    bool is_crowded, has_overflowed;
    Writer scratch;
} Vocabulary;

/* The name's id, which is at most `most`. */
uint32_t vocabulary_learn(Vocabulary *vocabulary, Slice name);

/* What to show for a name, valid until the next call. Learn all names before asking. */
Slice vocabulary_text(Vocabulary *vocabulary, uint32_t id);

void vocabulary_free(Vocabulary *vocabulary);
