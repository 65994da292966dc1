/* The kinds of cost, and how a profile's counts of each are shown. */
#pragma once

#include "base/number.h"

typedef enum { METRIC_TIME, METRIC_ALLOC, METRIC_ENTRIES, METRIC_LIVE, METRIC_COUNT } Metric;

/* In options: the user chose none. */
#define METRIC_DEFAULT METRIC_COUNT

const char *metric_id(Metric metric); /* as in options and JSON: "alloc" */

typedef enum { QUANTITY_COUNT, QUANTITY_TIME, QUANTITY_BYTES } Quantity;

/* What one metric's stored counts mean. */
typedef struct {
    const char *unit; /* plural: "ticks"; NULL if the profile lacks the metric */
    Quantity quantity;
    double amount;     /* nanoseconds or bytes per stored count; unused for QUANTITY_COUNT */
    unsigned decimals; /* a stored count is the true one times 10^decimals */
    double factor;     /* multiplies every count shown; 0 means none */
    bool is_estimate;
    bool is_unnamed; /* the input does not say what it counts, as in folded stacks */
} Measure;

/* For headings: "Allocation". */
const char *measure_title(const Measure *measure, Metric metric);

/* What a stored count is multiplied by when it is shown. */
double measure_scale(const Measure *measure);

/* Puts `~` before a figure if the measure's counts are estimates. */
Numeral measure_mark(const Measure *measure, Numeral figure);

/* The same measure, for figures that are to have no such mark. */
static inline Measure measure_unmarked(const Measure *measure) {
    Measure unmarked = *measure;
    unmarked.is_estimate = false;
    return unmarked;
}

Numeral measure_plain(const Measure *measure, uint64_t count);   /* 1234 */
Numeral measure_grouped(const Measure *measure, uint64_t count); /* ~1,234 */

/* "1.23 s" or "~4.50 MB"; what is neither time nor bytes is as measure_grouped gives it. */
Numeral measure_human(const Measure *measure, uint64_t count);

typedef Numeral MeasureFormat(const Measure *measure, uint64_t count);

/* The difference with its sign: "+30", "-1.20 MB", "0". */
Numeral measure_change(const Measure *measure, MeasureFormat *format, uint64_t before,
                       uint64_t after);

/* The difference relative to `before`: "+50.0%", or "new" or "gone". */
Numeral relative_change(uint64_t before, uint64_t after);
