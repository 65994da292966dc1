#include "read/metrics.h"

#define BYTES .unit = "bytes", .quantity = QUANTITY_BYTES, .amount = 1

const Metric metric_nanoseconds = {METRIC_TIME, .title = "Time", .unit = "ns",
                                   .quantity = QUANTITY_TIME, .amount = 1};
const Metric metric_ticks = {METRIC_TIME, .title = "Time", .unit = "ticks"};
const Metric metric_alloc = {METRIC_ALLOC, .title = "Allocation", BYTES};
const Metric metric_entries = {METRIC_ENTRIES, .title = "Calls", .unit = "calls"};
const Metric metric_live = {METRIC_LIVE, .title = "Live heap", BYTES, .is_level = true,
                            .has_bands = true};
