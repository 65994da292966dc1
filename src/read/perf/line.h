/* The frames in the output of `perf script`, and the other lines around them. */
#pragma once

#include "base/slice.h"

/* perf pads a period to 10 columns and an address to 16, but a thread's id to no more than 7. That
 * is all that tells such numbers apart. */
enum { PERF_PERIOD_WIDTH = 10, PERF_ADDRESS_WIDTH = 16 };

/* Of a word in `line`, with the blanks before it. */
static inline size_t perf_padded_width(Slice line, Slice word) {
    return (size_t)(slice_end(word) -
                    slice_end(slice_trim_end(slice_between(line.data, word.data))));
}

/* ADDRESS SYMBOL[+0xOFFSET] [(MODULE)] */
typedef struct {
    Slice address, symbol, module;
} PerfLocation;

bool perf_parse_location(Slice line, PerfLocation *location);

/* The only frame of a sample without a stack, from among the fields in its heading's `rest`. */
bool perf_parse_lone_location(Slice rest, PerfLocation *location);

bool perf_is_hexadecimal(Slice text);

/* Whether the text starts with a blank and then an address in perf's 16 columns. */
bool perf_has_padded_address(Slice text);

static inline bool perf_is_comment(Slice line) {
    return line.size && line.data[0] == '#' && (line.size == 1 || is_blank(line.data[1]));
}

/* Whether the line is a frame with other text before its tab, as in a log. */
bool perf_is_prefixed_frame(Slice line);

/* Whether the line holds the fields that follow a stack, in place of the blank line. */
bool perf_is_trailer(Slice line);
