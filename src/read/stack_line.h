/* The two halves of a line such as `main;load;decode 12`, which several formats share. */
#pragma once

#include "base/writer.h"
#include "read/reader.h"

/* A count is `digits` / 10^`decimals`. */
typedef struct {
    uint64_t digits;
    unsigned decimals;
    bool is_distorted; /* so small that rounding it to nine decimals matters */
} Count;

typedef enum { COUNT_READ, COUNT_ABSENT, COUNT_TOO_LARGE } CountStatus;

/* Removes the last word of `*line` if it is a count: 12, 0.25, .5 or 1.2e+06. */
CountStatus stack_line_pop_count(Slice *line, Count *count);

/* Finds the node of each stack. All zeros is ready for use. */
typedef struct {
    Writer previous; /* the latest stack: sorted input shares most of it with the next */
    ARRAY(struct StackStep) steps;
    struct KnownPrefix *known; /* where long prefixes led: unsorted input comes back to them */
    size_t known_count;
    size_t learned; /* how many times it has been written to */
} StackWalker;

/* Follows frames separated by `;`, with annotations such as _[k], from the root. `stack` lies in
 * the input's window. NODE_NONE, with an error, if it is too deep. */
NodeId stack_walk(StackWalker *walker, Reader *reader, Slice stack);

void stack_walker_free(StackWalker *walker);
