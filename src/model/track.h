/* Tracks: when each cost arose. Times are nanoseconds from the start of the run. */
#pragma once

#include "model/metric.h"
#include "model/trie.h"

/* It includes its start and not its end. */
typedef struct {
    uint64_t start, end;
} Range;

#define WHOLE_RUN ((Range){0, UINT64_MAX})

/* Joining any range to it gives that range. */
#define NO_TIME ((Range){UINT64_MAX, 0})

/* The least that covers both. */
static inline Range range_join(Range a, Range b) {
    return (Range){a.start < b.start ? a.start : b.start, a.end > b.end ? a.end : b.end};
}

static inline bool range_holds(Range range, uint64_t time) {
    return time >= range.start && time < range.end;
}

typedef struct {
    uint64_t start, end;
    uint64_t cost;
    NodeId node;
} Sample;

typedef ARRAY(Sample) Samples;

/* Which part of a sample's cost belongs to a range of time. */
typedef enum {
    TIMING_INSTANT, /* all, if the range holds its start. Its end only gives it room in a chart */
    TIMING_SPREAD,  /* as much as the range holds of its length */
    TIMING_NONE,    /* the input has only an order, and `start` and `end` are 0 */
    TIMING_RUN,     /* it is the cost of a whole run, whose id is both `start` and `end` */
} Timing;

/* The samples of one metric on one thread or capability, in order of their starts. A level has
 * one track, of instants: those with the same start are a census. So has a metric over runs. */
typedef struct {
    Slice name; /* owned by the profile; may be empty */
    const Metric *metric;
    Timing timing;
    Samples samples;
    /* Unless this is 0, the run was too long to keep each sample. Those of one stack within one bin
     * are joined and laid side by side, so only a range of whole bins has exact figures. Bins meet
     * at `bin_edge`, which is less than their width, plus multiples of that. */
    uint64_t bin_width, bin_edge;
} Track;

/* What something measured at a moment, with no stacks behind it. */
typedef struct {
    uint64_t time, value;
} Reading;

typedef ARRAY(Reading) Readings;

/* A moment that has a name. Among runs, `time` is a run's id. */
typedef struct {
    uint64_t time;
    Slice text; /* owned by the profile */
} Marker;
