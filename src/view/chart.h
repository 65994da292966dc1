/* A metric's tracks as a picture of the order of events: neighbouring samples joined into calls. */
#pragma once

#include "view/span.h"
#include "view/subject.h"

typedef struct {
    Slice name; /* its track's; empty for the one lane of an untimed chart */
    Spans calls;
    Spans pauses; /* in order of time, each with its outermost frame of the runtime's */
} Lane;

/* Valid while the profile is. */
typedef struct {
    ARRAY(Lane) lanes;
    bool is_timed;   /* the x axis is nanoseconds; otherwise it is cost */
    uint64_t origin; /* nanoseconds from the start of the run at x = 0 */
    uint64_t width;
} Chart;

typedef struct {
    bool from_leaves; /* each stack is turned leaf first */
    double min_share; /* of the chart's width. What is within a narrower call is left out */
    /* GC and the like become pauses, and calls go on across them. Only a long idle time ends calls.
     * A call's width then includes its pauses, but its total does not. */
    bool sets_pauses_apart;
} ChartOptions;

/* Without tracks, stacks come in the order that the input first had them. */
Chart chart_build(const Subject *subject, ChartOptions options);
void chart_free(Chart *chart);

/* Whether the profile knows the order of the subject's costs. */
bool chart_has_order(const Subject *subject);
