/* The count that ends a line such as `main;load;decode 12`, which several formats share. */
#pragma once

#include "base/slice.h"

#include <stdint.h>

/* A count is `digits` / 10^`decimals`. */
typedef struct {
    uint64_t digits;
    unsigned decimals;
    bool is_distorted; /* so small that rounding it to nine decimals matters */
} Count;

typedef enum { COUNT_READ, COUNT_ABSENT, COUNT_TOO_LARGE } CountStatus;

/* Removes the last word of `*line` if it is a count: 12, 0.25, .5 or 1.2e+06. The line lies in an
 * input's window. */
CountStatus stack_line_pop_count(Slice *line, Count *count);
