#include "read/activity/vocabulary.h"

#include "base/utf8.h"

enum { LONGEST_NAME = 300 };

static inline bool is_letter_up_to(char byte, char last) {
    return (byte | ' ') >= 'a' && (byte | ' ') <= last;
}

/* A hexadecimal word becomes one #, and so does each run of digits in another word. */
static char *put_word(char *out, Slice word, bool is_number) {
    for (size_t i = 0; i < word.size; i++) {
        if (!is_number && !is_digit(word.data[i]))
            *out++ = word.data[i];
        else if (!i || (!is_number && !is_digit(word.data[i - 1])))
            *out++ = '#';
    }
    return out;
}

static Slice without_numbers(Vocabulary *vocabulary, Slice name) {
    char *room = writer_reserve(&vocabulary->scratch, name.size + 1);
    char *out = room;
    for (const char *at = name.data; at < slice_end(name);) {
        const char *word = at;
        bool has_digit = false;
        bool is_hexadecimal = true;
        for (; at < slice_end(name) && (is_digit(*at) || is_letter_up_to(*at, 'z')); at++) {
            has_digit |= is_digit(*at);
            is_hexadecimal &= is_digit(*at) || is_letter_up_to(*at, 'f');
        }
        out = put_word(out, slice_between(word, at), has_digit && is_hexadecimal);
        if (at < slice_end(name))
            *out++ = *at++;
    }
    return slice_between(room, out);
}

uint32_t vocabulary_learn(Vocabulary *vocabulary, Slice name) {
    Interner *names = &vocabulary->names;
    name = name.size > LONGEST_NAME ? utf8_take_cells(name, LONGEST_NAME) : name;
    uint32_t id = intern_find(names, name, SLICE(""));
    if (id == INTERN_ABSENT && names->keys.count >= vocabulary->most_exact) {
        vocabulary->is_crowded = true;
        name = without_numbers(vocabulary, name);
        id = intern_find(names, name, SLICE(""));
    }
    if (id != INTERN_ABSENT)
        return id;
    vocabulary->has_overflowed |= names->keys.count == vocabulary->most;
    return vocabulary->has_overflowed ? vocabulary->most : intern(names, name, SLICE(""));
}

Slice vocabulary_text(Vocabulary *vocabulary, uint32_t id) {
    if (id == vocabulary->most)
        return slice_of(vocabulary->overflow);
    Slice name = vocabulary->names.keys.items[id].first;
    return vocabulary->is_crowded ? without_numbers(vocabulary, name) : name;
}

void vocabulary_free(Vocabulary *vocabulary) {
    interner_free(&vocabulary->names);
    writer_free(&vocabulary->scratch);
}
