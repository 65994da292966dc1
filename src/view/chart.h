/* A profile in the order that it happened: neighbouring stretches joined into calls. */
#pragma once

#include "model/subject.h"
#include "view/span.h"

typedef struct {
    Slice name; /* empty for the one lane of an untimed chart */
    Spans calls;
} ChartLane;

typedef struct {
    ARRAY(ChartLane) lanes;
    bool is_timed;   /* the x axis is nanoseconds; otherwise it is cost */
    uint64_t origin; /* nanoseconds from the start of the run at x = 0 */
    uint64_t width;
    Arena storage;
} Chart;

/* Without a timeline in the subject's metric, stacks come in the order that the input first had
 * them. With `from_leaves`, each stack is turned leaf first. */
Chart chart_build(const Subject *subject, bool from_leaves);
void chart_free(Chart *chart);

/* Whether the profile knows the order of its costs in this metric. */
bool chart_has_order(const Subject *subject);
