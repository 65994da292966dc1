/* Where long prefixes led. Following unsorted stacks frame by frame takes twice as long as jumping
 * to the end of a prefix that was seen before. A prefix is known by its 128-bit hash alone: keeping
 * the text would make memory follow the size of the input. */
#pragma once

#include "read/walk/text.h"

/* Besides the leaf's parent, a few prefixes are tried that end at the first `;` after a multiple
 * of PREFIX_SPACING bytes, since many stacks share those. */
enum { PREFIX_SPACING = 128, MOST_PREFIX_TRIES = 4 };

/* All zeros is ready for prefixes_make_room. */
typedef struct {
    struct KnownPrefix *slots;
    size_t slot_count;
    size_t learned; /* how many times it has been written to */
} Prefixes;

typedef struct {
    size_t end; /* the offset of the `;` that follows it */
    XXH128_hash_t hash;
} Prefix;

/* What is known of one stack. */
typedef struct {
    Slice stack;
    StackStep known;                   /* the end of its longest known prefix, or STACK_START */
    Prefix unknown[MOST_PREFIX_TRIES]; /* the longer ones that were tried, longest first */
    size_t unknown_count;
} Lead;

/* The table keeps pace with the trie. A prefix that is overwritten only costs a longer walk. */
void prefixes_make_room(Prefixes *prefixes, size_t node_count);

/* Fills in up to TRIE_BATCH leads from their stacks, side by side. It tries only prefixes of more
 * than `shortest` bytes. */
void prefixes_find(const Prefixes *prefixes, Lead *leads, size_t count, size_t shortest);

void prefixes_learn(Prefixes *prefixes, const Prefix *prefix, StackStep end);
