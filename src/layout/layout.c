#include "layout/layout.h"

#include "layout/crowd.h"
#include "view/outline.h"

enum { THIN_ROWS_OF_A_LANE = 2, NARROWEST_LABELLED = 26 };

/* Rows at the tip are sparse if their boxes cover less than this share of the first row. They are
 * cut, but for a few, where they would be most of a picture that no longer fits a screen. */
static const double sparse_share = 0.02;
enum { SPARSE_ROWS_KEPT = 6, ROWS_ON_A_SCREEN = 48 };

/* With too many boxes, those below this share go first, and then rows. */
static const double hairline_share = 0.001;

typedef struct {
    double min_share;
    uint32_t rows, chart_rows;
} Limits;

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

/* For the boxes from `first` on, which may reach one row past the limit. */
static uint32_t rows_worth_drawing(const Layout *layout, size_t first, uint32_t limit,
                                   const LayoutOptions *options) {
    double covered[LAYOUT_MOST_ROWS + 1] = {0};
    for (size_t i = first; i < layout->boxes.count; i++)
        covered[layout->boxes.items[i].span.depth] += layout->boxes.items[i].width;
    uint32_t rows = 0;
    uint32_t worthy = SPARSE_ROWS_KEPT;
    for (; rows < limit && covered[rows] > 0; rows++)
        worthy += covered[rows] >= sparse_share * covered[0];
    bool wants_all = options->min_width.value == 0;
    return !wants_all && rows > ROWS_ON_A_SCREEN && rows > 2 * worthy ? worthy : rows;
}

/* Drops the boxes from `first` on that lie past those rows. Returns where `mark`, an index among
 * them, has moved to. */
static size_t cut_rows(Layout *layout, size_t first, size_t mark, uint32_t rows) {
    size_t kept = first;
    size_t new_mark = mark;
    for (size_t i = first; i < layout->boxes.count; i++) {
        if (layout->boxes.items[i].span.depth < rows)
            layout->boxes.items[kept++] = layout->boxes.items[i];
        else
            new_mark -= i < mark;
    }
    if (kept < layout->boxes.count && rows > layout->cuts.rows)
        layout->cuts.rows = rows;
    layout->boxes.count = kept;
    return new_mark;
}

/* Gives the boxes from `first` on their rows, below all that is laid out so far. */
static void stack_rows(Layout *layout, size_t first, uint32_t rows, const LayoutOptions *options) {
    uint32_t deepest = rows ? rows - 1 : 0;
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

/* Each lay_out function returns false, with the layout unfinished, if there are too many boxes. */
static bool lay_out_tree(Layout *layout, const Subject *subject, const uint32_t *ranks,
                         const Limits *limits, const LayoutOptions *options) {
    Spans spans = outline_build(subject, &(OutlineOptions){.from_leaves = options->reverse,
                                                           .ranks = ranks,
                                                           .min_share = limits->min_share,
                                                           .whole = options->whole,
                                                           .max_rows = limits->rows + 1,
                                                           .max_spans = LAYOUT_MOST_BOXES + 1});
    bool fits = spans.count <= LAYOUT_MOST_BOXES;
    for (size_t i = 0; fits && i < spans.count; i++)
        add_box(layout, spans.items[i], widest(spans.items[0].width, options), options);
    uint32_t rows = rows_worth_drawing(layout, 0, limits->rows, options);
    cut_rows(layout, 0, 0, rows);
    stack_rows(layout, 0, rows, options);
    free(spans.items);
    return fits;
}

static bool has_room(const Layout *layout) {
    return layout->boxes.count + layout->crowds.count <= LAYOUT_MOST_BOXES;
}

/* Crowds only share the rows with the boxes. */
static void set_crowds_apart(Layout *layout, size_t first) {
    for (size_t i = first; i < layout->boxes.count; i++)
        ARRAY_PUSH(layout->crowds, layout->boxes.items[i]);
    layout->boxes.count = first;
}

/* Among several, a lane is as tall as its calls that are wide enough for a label, and a little. */
static uint32_t rows_of_one_of_several_lanes(const Layout *layout, size_t first, size_t end,
                                             uint32_t most) {
    uint32_t rows = THIN_ROWS_OF_A_LANE;
    for (size_t i = first; i < end; i++) {
        const Box *box = &layout->boxes.items[i];
        if (box->width >= NARROWEST_LABELLED && box->span.depth + THIN_ROWS_OF_A_LANE >= rows)
            rows = box->span.depth + THIN_ROWS_OF_A_LANE + 1;
    }
    return rows < most ? rows : most;
}

static bool lay_out_lane(Layout *layout, const Spans *calls, const Limits *limits,
                         const LayoutOptions *options) {
    const Chart *chart = &layout->chart;
    size_t first = layout->boxes.count;
    uint64_t whole = chart->is_timed ? chart->width : widest(chart->width, options);
    bool needs_all = !chart->is_timed && (!calls->count || calls->items[0].width < chart->width);
    if (needs_all)
        add_box(layout, (Span){.width = chart->width, .total = chart->width}, whole, options);
    double least = limits->min_share * (double)whole;
    for (size_t i = 0; i < calls->count && has_room(layout); i++) {
        Span call = calls->items[i];
        call.depth += needs_all;
        if (call.width && (double)call.width >= least && call.depth <= limits->rows)
            add_box(layout, call, whole, options);
    }
    size_t first_crowd = layout->boxes.count;
    Spans crowds = chart->is_timed ? crowds_find(calls, least) : (Spans){0};
    for (size_t i = 0; i < crowds.count && has_room(layout); i++)
        if (crowds.items[i].depth <= limits->rows)
            add_box(layout, crowds.items[i], whole, options);
    free(crowds.items);
    if (!has_room(layout))
        return false;

    uint32_t rows = rows_worth_drawing(layout, first, limits->rows, options);
    uint32_t needed = chart->lanes.count > 1 && options->min_width.value > 0
                          ? rows_of_one_of_several_lanes(layout, first, first_crowd, rows)
                          : rows;
    LayoutCuts cuts = layout->cuts;
    first_crowd = cut_rows(layout, first, first_crowd, needed);
    if (needed < rows) /* what went was thin, rather than deep */
        layout->cuts = (LayoutCuts){cuts.rows, .thin_boxes = true};
    rows = needed;
    stack_rows(layout, first, rows, options);
    set_crowds_apart(layout, first_crowd);
    return true;
}

static bool lay_out_chart(Layout *layout, const Limits *limits, const LayoutOptions *options) {
    const Chart *chart = &layout->chart;
    layout->height = chart->is_timed ? LAYOUT_AXIS_HEIGHT : 0;
    for (size_t i = 0; i < chart->lanes.count; i++) {
        if (i && layout->height >= limits->chart_rows * options->frame_height) {
            layout->cuts.lanes = chart->lanes.count - i;
            break;
        }
        if (chart->is_timed && chart->lanes.items[i].name.size) {
            ARRAY_PUSH(layout->lanes, (LaneHeading){chart->lanes.items[i].name, layout->height});
            layout->height += LAYOUT_LANE_HEADING_HEIGHT;
        }
        /* Pauses get a row of their own, on the side of the roots. */
        const Lane *lane = &chart->lanes.items[i];
        const Spans *parts[] = {&lane->calls, &lane->pauses};
        for (size_t part = 0; part < COUNT_OF(parts); part++) {
            const Spans *spans = parts[part ^ options->inverted];
            bool is_needed = spans->count || (spans == &lane->calls && !lane->pauses.count);
            if (is_needed && !lay_out_lane(layout, spans, limits, options))
                return false;
        }
    }
    return true;
}

/* A row holds at most 1 / hairline_share boxes, so a few of these steps always suffice. */
static void tighten(Limits *limits) {
    if (limits->min_share < hairline_share) {
        limits->min_share =
            limits->min_share < hairline_share / 4 ? hairline_share / 4 : hairline_share;
    } else {
        limits->rows = (limits->rows + 1) / 2;
        limits->chart_rows /= 2;
    }
}

static void mark_times(Layout *layout, const Profile *profile, const LayoutOptions *options) {
    const Chart *chart = &layout->chart;
    double width = layout_graph_width(options);
    layout->axis = axis_marks(chart->origin, chart->width, (size_t)(width / PIXELS_PER_AXIS_MARK));
    for (const Marker *marker = profile->markers.items; marker < ARRAY_END(profile->markers);
         marker++)
        if (marker->time >= chart->origin && marker->time - chart->origin < chart->width)
            ARRAY_PUSH(layout->markers, LAYOUT_MARGIN + (double)(marker->time - chart->origin) /
                                                            (double)chart->width * width);
}

Layout layout_build(const Subject *subject, const uint32_t *ranks, const LayoutOptions *options) {
    Layout layout = {0};
    if (options->chart)
        layout.chart = chart_build(subject, (ChartOptions){options->reverse, min_share(options),
                                                           .sets_pauses_apart = true});
    if (layout.chart.is_timed)
        mark_times(&layout, subject->profile, options);
    Limits limits = {min_share(options), LAYOUT_MOST_ROWS, LAYOUT_MOST_CHART_ROWS};
    while (options->chart ? !lay_out_chart(&layout, &limits, options)
                          : !lay_out_tree(&layout, subject, ranks, &limits, options)) {
        tighten(&limits);
        layout.boxes.count = layout.crowds.count = layout.lanes.count = 0;
        layout.height = 0;
        layout.cuts = (LayoutCuts){.thin_boxes = limits.min_share > min_share(options)};
    }
    return layout;
}

void layout_free(Layout *layout) {
    free(layout->boxes.items);
    chart_free(&layout->chart);
    free(layout->crowds.items);
    free(layout->lanes.items);
    free(layout->axis.items);
    free(layout->markers.items);
    *layout = (Layout){0};
}

Label layout_label(const Box *box, Slice name, const LayoutOptions *options) {
    double cells =
        (box->width - 2 * LAYOUT_LABEL_PADDING) / (options->font_size * options->font_width);
    return label_fit(name, cells > 0 ? (size_t)cells : 0);
}
