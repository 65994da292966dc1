/* Edges grouped by the function at one of their ends. */
#pragma once

#include "base/sort.h"
#include "view/functions.h"

/* Frame f has the edges from `order[starts[f]]` up to `order[starts[f + 1]]`. */
typedef struct {
    Keyed *order;
    size_t *starts;
} Adjacency;

typedef enum { BY_CALLER, BY_CALLEE } EdgeEnd;

Adjacency adjacency_new(const Edges *edges, EdgeEnd end);
void adjacency_free(Adjacency *adjacency);

/* Puts one function's edges heaviest first, by `costs` and then by calls. */
void adjacency_sort(Adjacency *adjacency, FrameId frame, const Edges *edges, const uint64_t *costs);
