/* What GHC's text and JSON reports have in common: three metrics, and totals to be true to. */
#pragma once

#include "read/reader.h"

/* Time and allocation, which the header totals, are the first metrics. Entries have no total. */
enum { TOTALLED_METRICS = 2, REPORT_METRICS = 3 };

#define GHC_LABEL_MISSING "(missing)"

#define GHC_REPORT_ADVICE                                                                          \
    {                                                                                              \
        [METRIC_TIME] =                                                                            \
            "the run has no ticks; run for longer, or tick faster with `+RTS -V0.0001`",           \
        [METRIC_ALLOC] = "the report's total is 0 bytes",                                          \
        [METRIC_ENTRIES] = "compile with `-fprof-auto` and without `-fno-prof-count-entries`",     \
        [METRIC_LIVE] = "record an eventlog with `+RTS -hc -l`",                                   \
    }

void ghc_add_metrics(Profile *profile);
void ghc_set_tick(Profile *profile, uint64_t nanoseconds);

/* Adds a row's own ticks, bytes and entries. */
static inline bool ghc_add_costs(Reader *reader, NodeId node,
                                 const uint64_t costs[REPORT_METRICS]) {
    for (Metric metric = METRIC_TIME; metric <= METRIC_ENTRIES; metric++)
        if (!reader_add(reader, node, metric, costs[metric]))
            return false;
    return true;
}

/* Puts cost that a damaged report fails to account for in a grey child of `parent`. */
bool ghc_add_missing(Reader *reader, NodeId parent, Metric metric, uint64_t cost);

/* Holds exact rows to the header's totals. A shortfall is damage, and becomes a frame of its own
 * where that is forgiven. */
bool ghc_reconcile(Reader *reader, const uint64_t totals[TOTALLED_METRICS]);
