/* Numbers at seven bits a byte, for what this program packs and unpacks itself. The first byte's
 * low zeros tell the size, so neither direction has a loop whose length the processor must guess.
 *
 * Both directions touch up to VARINT_MOST_BYTES, however small the number. */
#pragma once

#include "base/bytes.h"

#include <stddef.h>

enum { VARINT_MOST_BYTES = 9 };

/* Returns the bytes used. */
static inline size_t varint_put(char *at, uint64_t number) {
    unsigned size = (63U - (unsigned)__builtin_clzll(number | 1)) / 7 + 1;
    if (size < VARINT_MOST_BYTES) {
        put_little_64(at, (number << 1 | 1) << (size - 1));
        return size;
    }
    *at = 0;
    put_little_64(at + 1, number);
    return VARINT_MOST_BYTES;
}

/* Moves `*at` past it. Nothing is checked, so it is not for input. */
static inline uint64_t varint_take(const char **at) {
    uint64_t word = little_64(*at);
    if (!(uint8_t)word) {
        *at += VARINT_MOST_BYTES;
        return little_64(*at - sizeof word);
    }
    unsigned size = (unsigned)__builtin_ctzll(word) + 1;
    *at += size;
    return word << (64 - 8 * size) >> (64 - 7 * size);
}
