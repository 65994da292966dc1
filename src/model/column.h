/* A column: the costs of one metric in one run, by node. */
#pragma once

#include "model/metric.h"
#include "model/trie.h"

/* No column's total is more, so any sum or difference of two costs fits in 64 bits. */
#define MAX_COST ((uint64_t)INT64_MAX)

/* An index into the profile's runs. */
typedef uint32_t RunId;
#define RUN_NONE UINT32_MAX

/* A `+RTS -p` report lists some functions' own costs more truly than its tree's rows add up to.
 * Per-function sums add these amounts, which total 0. */
typedef struct {
    FrameId frame;
    int64_t amount;
} OwnFix;

typedef struct {
    Metric *metric; /* the profile's */
    RunId run;
    uint64_t moment; /* for a level: the time of the census that this is */
    uint64_t *own;   /* by node. While nodes are being added it may end early: see profile_finish */
    size_t node_count, capacity;
    uint64_t total;
    ARRAY(OwnFix) fixes;
    /* How far above and below `total` the truth may lie, where a filter met stacks that are not
     * known exactly. */
    uint64_t may_lack, may_exceed;
    bool is_estimate;
    bool omits_runtime; /* the recording leaves out GC and the like, as `+RTS -P` does */
} Column;

/* Makes `own` reach at least so many nodes. */
void column_extend(Column *column, size_t node_count);

/* False, with nothing added, if the total would pass MAX_COST. */
static inline bool column_add(Column *column, NodeId node, uint64_t cost) {
    if (cost > MAX_COST - column->total)
        return false;
    if (node >= column->node_count)
        column_extend(column, (size_t)node + 1);
    column->own[node] += cost;
    column->total += cost;
    return true;
}

static inline void column_prefetch(const Column *column, NodeId node) {
    if (node < column->node_count)
        __builtin_prefetch(&column->own[node]);
}

/* Leaves it with no cost. */
void column_clear(Column *column);

void column_free(Column *column);
