/* Numbers at seven bits a byte, for what this program packs and unpacks itself. */
#pragma once

#include <stddef.h>
#include <stdint.h>

enum { VARINT_MOST_BYTES = 10 };

/* Returns the bytes used. */
static inline size_t varint_put(char *at, uint64_t number) {
    size_t size = 0;
    for (; number >= 0x80; number >>= 7)
        at[size++] = (char)(number | 0x80);
    at[size++] = (char)number;
    return size;
}

/* Moves `*at` past it. Nothing is checked, so it is not for input. */
static inline uint64_t varint_take(const char **at) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = (uint8_t) * (*at)++;
        number |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return number;
    }
}
