/* The metrics that several formats have. */
#pragma once

#include "model/metric.h"

#include <stdint.h>

extern const Metric metric_nanoseconds, metric_alloc, metric_entries, metric_live;

/* Time in GHC's ticks. Until their length is set they are plain counts. */
extern const Metric metric_ticks;

static inline void metric_set_tick(Metric *ticks, uint64_t nanoseconds) {
    ticks->quantity = nanoseconds ? QUANTITY_TIME : QUANTITY_COUNT;
    ticks->amount = (double)nanoseconds;
}
