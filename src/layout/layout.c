#include "layout/layout.h"

#include "layout/crowd.h"
#include "view/outline.h"

enum { PIXELS_PER_AXIS_MARK = 90 };

static double min_share(const LayoutOptions *options) {
    MinWidth least = options->min_width;
    return least.value / (least.is_percent ? 100 : layout_graph_width(options));
}

static void add_box(Layout *layout, Span span, uint64_t whole, const LayoutOptions *options) {
    double graph_width = layout_graph_width(options);
    ARRAY_PUSH(layout->boxes,
               (Box){.span = span,
                     .x = LAYOUT_MARGIN + (double)span.start / (double)whole * graph_width,
                     .width = (double)span.width / (double)whole * graph_width});
}

/* Gives the boxes from `first` on their rows, below all that is laid out so far. */
static void stack_rows(Layout *layout, size_t first, const LayoutOptions *options) {
    uint32_t deepest = 0;
    for (size_t i = first; i < layout->boxes.count; i++)
        if (layout->boxes.items[i].span.depth > deepest)
            deepest = layout->boxes.items[i].span.depth;
    for (size_t i = first; i < layout->boxes.count; i++) {
        Box *box = &layout->boxes.items[i];
        uint32_t row = options->inverted ? box->span.depth : deepest - box->span.depth;
        box->y = layout->height + row * options->frame_height;
    }
    layout->height += (deepest + 1) * options->frame_height;
}

static uint64_t widest(uint64_t width, const LayoutOptions *options) {
    return options->whole > width ? options->whole : width;
}

static void lay_out_tree(Layout *layout, const Subject *subject, const uint32_t *ranks,
                         const LayoutOptions *options) {
    Spans spans = outline_build(subject, &(OutlineOptions){.from_leaves = options->reverse,
                                                           .ranks = ranks,
                                                           .min_share = min_share(options),
                                                           .whole = options->whole});
    for (size_t i = 0; i < spans.count; i++)
        add_box(layout, spans.items[i], widest(spans.items[0].width, options), options);
    stack_rows(layout, 0, options);
    free(spans.items);
}

static void lay_out_lane(Layout *layout, const Spans *calls, const LayoutOptions *options) {
    const Chart *chart = &layout->chart;
    size_t first = layout->boxes.count;
    uint64_t whole = chart->is_timed ? chart->width : widest(chart->width, options);
    bool needs_all = !chart->is_timed && (!calls->count || calls->items[0].width < chart->width);
    if (needs_all)
        add_box(layout, (Span){.width = chart->width, .total = chart->width}, whole, options);
    double least = min_share(options) * (double)whole;
    for (size_t i = 0; i < calls->count; i++) {
        Span call = calls->items[i];
        call.depth += needs_all;
        if (call.width && (double)call.width >= least)
            add_box(layout, call, whole, options);
    }
    Spans crowds = chart->is_timed ? crowds_find(calls, least) : (Spans){0};
    size_t first_crowd = layout->boxes.count;
    for (size_t i = 0; i < crowds.count; i++)
        add_box(layout, crowds.items[i], whole, options);
    stack_rows(layout, first, options);
    for (size_t i = first_crowd; i < layout->boxes.count; i++) /* they only share the rows */
        ARRAY_PUSH(layout->crowds, layout->boxes.items[i]);
    layout->boxes.count = first_crowd;
    free(crowds.items);
}

static void lay_out_chart(Layout *layout, const Subject *subject, const LayoutOptions *options) {
    layout->chart = chart_build(subject, options->reverse);
    const Chart *chart = &layout->chart;
    if (chart->is_timed) {
        layout->axis = axis_marks(chart->origin, chart->width,
                                  (size_t)(layout_graph_width(options) / PIXELS_PER_AXIS_MARK));
        layout->height = LAYOUT_AXIS_HEIGHT;
    }
    for (size_t i = 0; i < chart->lanes.count; i++) {
        if (chart->is_timed && chart->lanes.items[i].name.size) {
            ARRAY_PUSH(layout->lanes, (LaneHeading){chart->lanes.items[i].name, layout->height});
            layout->height += LAYOUT_LANE_HEADING_HEIGHT;
        }
        lay_out_lane(layout, &chart->lanes.items[i].calls, options);
    }
}

Layout layout_build(const Subject *subject, const uint32_t *ranks, const LayoutOptions *options) {
    Layout layout = {0};
    if (options->chart)
        lay_out_chart(&layout, subject, options);
    else
        lay_out_tree(&layout, subject, ranks, options);
    return layout;
}

void layout_free(Layout *layout) {
    free(layout->boxes.items);
    chart_free(&layout->chart);
    free(layout->crowds.items);
    free(layout->lanes.items);
    free(layout->axis.items);
    *layout = (Layout){0};
}

Label layout_label(const Box *box, Slice name, const LayoutOptions *options) {
    double cells =
        (box->width - 2 * LAYOUT_LABEL_PADDING) / (options->font_size * options->font_width);
    return label_fit(name, cells > 0 ? (size_t)cells : 0);
}
