/* Places the overview: strips of series over one axis, with the markers' names above them. Lengths
 * are pixels, and y grows down from the overview's top. */
#pragma once

#include "layout/layout.h"
#include "view/series.h"

enum {
    OVERVIEW_MARKER_HEIGHT = 17,
    OVERVIEW_FLOW_HEIGHT = 56,
    OVERVIEW_KEYED_HEIGHT = 176,
    OVERVIEW_COMPANION_HEIGHT = 30,
    OVERVIEW_STRIP_GAP = 6,
    OVERVIEW_AXIS_HEIGHT = 26,
    OVERVIEW_PIXELS_PER_SLICE = 4,
};

/* A generous average for the small font. */
#define OVERVIEW_CELL_WIDTH 6.4

typedef struct {
    const Metric *metric; /* NULL for the heap's size */
    Series series;
    double y, height;
    double peak, ceiling; /* the largest total, and the one that would reach the top */
} Strip;

/* Text that starts at `x`, or for a run is centred on it, and has `room` to fill. */
typedef struct {
    double x, room;
    Slice text;
    double shift; /* how far a marker's name stands aside, to leave room for the one before */
} Tag;

typedef ARRAY(Tag) Tags;

typedef struct {
    ARRAY(Strip) strips; /* the subject's first; none if it has no series */
    Range extent;
    double width;     /* of the strips, which start at the margin */
    double key_width; /* of what is left for the key; may be 0 */
    double bottom, height;
    Tags markers;
    AxisMarks axis; /* of time; empty for runs, and above a chart, which has its own */
    Tags run_names; /* of as many as have room */
} Overview;

typedef struct {
    Banding main, companions;
    bool has_key;
    bool is_above_chart;
} OverviewOptions;

Overview overview_lay_out(const Subject *subject, OverviewOptions options, double graph_width);
void overview_free(Overview *overview);

/* The metric that is worth a small strip beneath the subject's, or NULL. */
const Metric *overview_companion(const Subject *subject);

/* Where a time is, or the middle of a run. */
double overview_x(const Overview *overview, uint64_t position);
