/* One line of `-ddump-timings`, such as "Parser [Main]: alloc=240232 time=0.300". */
#pragma once

#include "base/slice.h"

#include <stdint.h>

#define ALLOC_MARK ": alloc="

typedef struct {
    uint64_t bytes, nanoseconds;
} PassCost;

typedef struct {
    Slice pass;
    Slice subject; /* what is in brackets: a module, a file, "expr" or nothing */
    PassCost cost;
} PassLine;

typedef enum { LINE_OTHER, LINE_TIMING, LINE_BROKEN } LineKind;

/* Passes over what a build tool or a CI service put before the line. */
LineKind pass_line_parse(Slice text, PassLine *line);
