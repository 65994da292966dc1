/* Whether a change in time says anything about the program. */
#pragma once

#include "view/subject.h"

typedef enum {
    NOISE_NONE,     /* there is no sign of it, as in every metric but time */
    NOISE_SAMPLING, /* two counts of the same program's ticks often differ by as much */
    /* Allocation and calls stayed as they were, and no one function made most of the change. A
     * busy machine does that. */
    NOISE_MACHINE,
} Noise;

static inline bool noise_affects(const Metric *metric) {
    return (metric_is(metric, METRIC_TIME) || metric->stands_for_time) && !metric->is_unnamed;
}

Noise noise_of(const Subject *comparison);
