#include "read/activity/vocabulary.h"

#include "base/utf8.h"

#include <ctype.h>

enum { LONGEST_NAME = 300 };

/* The size of the hexadecimal word or the decimal digits at this place, or 0. */
static size_t number_size(Slice text, size_t at) {
    const unsigned char *bytes = (const unsigned char *)text.data;
    size_t end = at;
    bool has_digit = false;
    for (; (!at || !isalnum(bytes[at - 1])) && end < text.size && isxdigit(bytes[end]); end++)
        has_digit |= is_digit(text.data[end]);
    if (has_digit && (end == text.size || !isalnum(bytes[end])))
        return end - at;
    for (end = at; end < text.size && is_digit(text.data[end]);)
        end++;
    return end - at;
}

static Slice without_numbers(Vocabulary *vocabulary, Slice name) {
    char *room = writer_reserve(&vocabulary->scratch, name.size + 1);
    size_t size = 0;
    for (size_t at = 0; at < name.size; size++) {
        size_t digits = number_size(name, at);
        room[size] = (char)(digits ? '#' : name.data[at]);
        at += digits ? digits : 1;
    }
    return (Slice){room, size};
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
