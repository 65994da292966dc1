/* Finds bytes 64 at a time. Reports are mostly padding, and stepping over it byte by byte costs
 * more than all the rest of reading them.
 *
 * These functions may read up to SCAN_WIDTH bytes before and after their text, so they are for
 * text inside an Input's buffer, which has such margins. */
#pragma once

#include "base/bytes.h"
#include "base/slice.h"

#include <stdint.h>

#ifdef __SSE2__
#include <emmintrin.h>
#endif

enum { SCAN_WIDTH = 64 };

static inline uint64_t scan_matches_portable(const char *bytes, char wanted) {
    uint64_t matches = 0;
    for (unsigned i = 0; i < SCAN_WIDTH; i++)
        matches |= (uint64_t)(bytes[i] == wanted) << i;
    return matches;
}

/* Bit i is set if `bytes[i]` is `wanted`. */
static inline uint64_t scan_matches(const char *bytes, char wanted) {
#ifdef __SSE2__
    uint64_t matches = 0;
#pragma GCC unroll 4
    for (unsigned i = 0; i < SCAN_WIDTH; i += 16) {
        __m128i block = _mm_loadu_si128((const __m128i *)(const void *)(bytes + i));
        matches |= (uint64_t)_mm_movemask_epi8(_mm_cmpeq_epi8(block, _mm_set1_epi8(wanted))) << i;
    }
    return matches;
#else
    return scan_matches_portable(bytes, wanted);
#endif
}

static inline size_t scan_leading_spaces(Slice text) {
    for (size_t at = 0; at < text.size; at += SCAN_WIDTH) {
        uint64_t others = ~scan_matches(text.data + at, ' ');
        if (others)
            return slice_take(text, at + (size_t)__builtin_ctzll(others)).size;
    }
    return text.size;
}

static inline Slice scan_trim_trailing_spaces(Slice text) {
    while (text.size) {
        uint64_t others = ~scan_matches(slice_end(text) - SCAN_WIDTH, ' ');
        size_t spaces = others ? (size_t)__builtin_clzll(others) : SCAN_WIDTH;
        text.size -= spaces < text.size ? spaces : text.size;
        if (others)
            break;
    }
    return text;
}

enum { WORD_DIGITS = 8, SCAN_MOST_DIGITS = 2 * WORD_DIGITS };

/* The digits, at most WORD_DIGITS, that end at `end`. Returns how many there are. */
static inline size_t scan_word_of_digits(const char *end, uint64_t *value) {
    const uint64_t ones = 0x0101010101010101U;
    uint64_t word = little_64(end - WORD_DIGITS) ^ ones * '0';
    uint64_t others = (((word & ones * 0x7F) + ones * (0x80 - 10)) | word) & ones * 0x80;
    size_t digits = others ? (size_t)__builtin_clzll(others) / 8 : WORD_DIGITS;
    word &= ~(UINT64_MAX >> 4 * digits >> 4 * digits);
    /* Neighbours are joined into pairs, then fours, then all eight. */
    word = (word * 10 + (word >> 8)) & 0x00FF00FF00FF00FFU;
    word = (word * 100 + (word >> 16)) & 0x0000FFFF0000FFFFU;
    *value = (uint32_t)(word * 10000 + (word >> 32));
    return digits;
}

/* The same for at most SCAN_MOST_DIGITS. A loop would stall at each number of another length. */
static inline size_t scan_trailing_digits(const char *end, uint64_t *value) {
    size_t digits = scan_word_of_digits(end, value);
    if (digits == WORD_DIGITS) {
        uint64_t high = 0;
        digits += scan_word_of_digits(end - WORD_DIGITS, &high);
        *value += high * 100000000;
    }
    return digits;
}
