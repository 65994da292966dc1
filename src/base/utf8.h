/* Characters of UTF-8 text, and the room they take. */
#pragma once

#include "base/slice.h"

#include <stdint.h>

enum { UTF8_REPLACEMENT = 0xFFFD };

/* Removes and returns the first character of `*text`, which is not empty. A byte that starts no
 * valid sequence is removed alone and gives UTF8_REPLACEMENT. */
uint32_t utf8_shift(Slice *text);

/* Returns the number of bytes stored. */
size_t utf8_encode(uint32_t character, char bytes[4]);

static inline bool utf8_is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

/* Width in the cells of a fixed-width font. It errs on the wide side for rare scripts. */
size_t utf8_cells(Slice text);

/* The longest run of whole characters from the start that fits. */
Slice utf8_take_cells(Slice text, size_t cells);

/* Removes and returns the words that fit in a line of two cells or more. A longer word is split. */
Slice utf8_shift_wrapped_line(Slice *text, size_t cells);
