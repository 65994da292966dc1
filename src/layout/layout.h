/* Turns a profile into boxes. All lengths are pixels, and y grows down from the graph's top. */
#pragma once

#include "layout/axis.h"
#include "layout/label.h"
#include "view/chart.h"

enum {
    LAYOUT_MARGIN = 16,
    LAYOUT_LABEL_PADDING = 3,
    LAYOUT_AXIS_HEIGHT = 22,
    LAYOUT_LANE_HEADING_HEIGHT = 24
};

/* What a still picture holds at most, whatever the input. The viewer has no such limits. */
enum {
    LAYOUT_MOST_BOXES = 60000,
    LAYOUT_MOST_ROWS = 500, /* of a graph, or of one lane of a chart */
    LAYOUT_MOST_CHART_ROWS = 2000
};

/* What has been left out. Every box that remains has its whole cost. */
typedef struct {
    uint32_t rows; /* the most that any stack was cut down to, or 0 */
    size_t lanes;  /* how many are missing, from the end */
    bool thin_boxes;
} LayoutCuts;

typedef struct {
    double value;
    bool is_percent;
} MinWidth;

typedef struct {
    double width; /* of the whole picture, margins included */
    double frame_height, font_size;
    double font_width; /* of one cell, as a share of font_size */
    MinWidth min_width;
    uint64_t whole; /* the cost that fills the width, if more than the profile's total */
    bool reverse, inverted, chart;
} LayoutOptions;

typedef struct {
    Span span;
    double x, y, width;
} Box;

typedef struct {
    Slice name;
    double y;
} LaneHeading;

typedef struct {
    ARRAY(Box) boxes; /* depth first */
    double height;
    LayoutCuts cuts;
    /* The rest are empty unless this is a chart, and the last four unless it is timed. */
    Chart chart;
    ARRAY(Box) crowds; /* of calls too thin to draw */
    ARRAY(LaneHeading) lanes;
    AxisMarks axis;
    ARRAY(double) markers; /* the x of each */
} Layout;

/* `ranks` are the frames' positions in name order. */
Layout layout_build(const Subject *subject, const uint32_t *ranks, const LayoutOptions *options);
void layout_free(Layout *layout);

static inline double layout_graph_width(const LayoutOptions *options) {
    return options->width - 2 * LAYOUT_MARGIN;
}

Label layout_label(const Box *box, Slice name, const LayoutOptions *options);
