/* Edges grouped by the function at one of their ends. */
#pragma once

#include "base/sort.h"
#include "model/functions.h"

/* Frame f has the edges from `order[starts[f]]` up to `order[starts[f + 1]]`. */
typedef struct {
    Keyed *order;
    size_t *starts;
} Adjacency;

typedef enum { BY_CALLER, BY_CALLEE } EdgeEnd;

/* Each function's edges come heaviest first, by `costs` and then by calls, unless `costs` is NULL.
 */
Adjacency adjacency_new(const Edges *edges, EdgeEnd end, const uint64_t *costs);
void adjacency_free(Adjacency *adjacency);
