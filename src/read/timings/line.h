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
    Slice origin; /* the package in its prefix, or the owner of its file; may be empty */
} PassLine;

typedef enum { LINE_OTHER, LINE_TIMING, LINE_BROKEN } LineKind;

/* The package of a prefix such as stack's "alpha> ". Empty if there is none. */
Slice line_origin(Slice start);

/* Passes over what a build tool or a CI service put before the line. */
LineKind pass_line_parse(Slice text, PassLine *line);
