/* Numbers to and from text, without printf and whatever the locale. */
#pragma once

#include "base/slice.h"

#include <stdint.h>

/* Holds the product of two costs. */
__extension__ typedef unsigned __int128 Wide;

/* Removes the digits that `*text` starts with. False if there are none, or their value overflows.
 */
static inline bool number_shift(Slice *text, uint64_t *value) {
    uint64_t sum = 0;
    size_t size = 0;
    for (; size < text->size && is_digit(text->data[size]); size++)
        if (__builtin_mul_overflow(sum, 10, &sum) ||
            __builtin_add_overflow(sum, text->data[size] - '0', &sum))
            return false;
    *value = sum;
    *text = slice_drop(*text, size);
    return size > 0;
}

/* Succeeds only if `text` is one or more digits whose value fits. */
static inline bool number_parse(Slice text, uint64_t *value) {
    uint64_t parsed = 0;
    if (!number_shift(&text, &parsed) || text.size)
        return false;
    *value = parsed;
    return true;
}

/* `digits` times 10^`exponent`. */
typedef struct {
    uint64_t digits;
    int exponent;
} Decimal;

/* Removes the number such as 12, 0.25, .5 or 7. that `*text` starts with, and keeps its first 19
 * digits at least. False if there is none. */
bool number_shift_decimal(Slice *text, Decimal *decimal);

/* The nearest whole number of 10^-`decimals`. False if that overflows. */
bool number_scale(Decimal decimal, int decimals, uint64_t *value);

/* For exponents from 0 to 19. */
uint64_t number_power_of_ten(unsigned exponent);

enum { NUMBER_MOST_DIGITS = 20 };

/* Stores the decimal digits, with no NUL, and returns how many there are. */
static inline size_t number_spell(uint64_t value, char *digits) {
    size_t count = 1;
    for (uint64_t limit = 10; count < NUMBER_MOST_DIGITS && value >= limit; limit *= 10)
        count++;
    for (size_t i = count; i--; value /= 10)
        digits[i] = (char)('0' + value % 10);
    return count;
}

/* A formatted number, small enough to pass by value. `text` ends in NUL. */
typedef struct {
    char text[62];
    uint8_t size;
} Numeral;

static inline Slice numeral_slice(const Numeral *numeral) {
    return (Slice){numeral->text, numeral->size};
}

/* Adds as much of `more` as fits. */
Numeral numeral_append(Numeral numeral, const char *more);

static inline Numeral numeral_of(const char *text) {
    return numeral_append((Numeral){0}, text);
}

/* These show value / 10^decimals, and leave out the fraction's trailing zeros. */
Numeral number_plain(uint64_t value, unsigned decimals);   /* 1234.5 */
Numeral number_grouped(uint64_t value, unsigned decimals); /* 1,234.5 */

/* A value of at least 0, rounded to exactly so many decimals: 1,234.50 */
Numeral number_fixed(double value, unsigned decimals);

/* 12.30%, and 0.00% of a whole of 0. */
Numeral number_percent(uint64_t part, uint64_t whole, unsigned decimals);

/* Three significant digits in a unit that suits: 12.3 ms, 1.05 GB. */
Numeral number_duration(double nanoseconds);
Numeral number_bytes(double bytes);
