#include "render/graph.h"

#include "render/markup.h"
#include "source/link.h"
#include "view/figures.h"

/* Narrower boxes have square corners and no outline, which would swallow them. */
enum { ROUNDED_FROM = 4 };

enum { AXIS_LABEL_ROOM = 60, TEXT_DESCENT = 7 };

typedef struct {
    const Picture *picture;
    const LayoutOptions *options;
    double top;
    bool *has_given_id; /* by entry of --nameattr: an id goes to its first box only */
    Writer *out;
} Graph;

static void write_change(Writer *out, const Subject *subject, const Span *span) {
    write_text(out, "; was ");
    write_numeral(out, figure_of_cost(subject->base, span->base_total));
    write_text(out, ", ");
    write_numeral(out, figure_of_change(subject, span->base_total, span->total));
    write_text(out, ", ");
    write_numeral(out, figure_relative_change(span->base_total, span->total));
}

static void write_name(const Graph *graph, Slice name) {
    Slice kept = picture_clip(graph->picture, name);
    write_xml(graph->out, kept);
    if (kept.size < name.size)
        write_text(graph->out, "…");
}

/* name (1,234 ticks, 5.67%; 1.23 s) */
static void write_tooltip(const Graph *graph, const Span *span, const Attributes *attributes) {
    const Subject *subject = graph->picture->subject;
    const Metric *metric = subject_metric(subject);
    Writer *out = graph->out;
    write_text(out, "<title>");
    bool has_title = attributes && attributes->values[ATTRIBUTE_TITLE].size;
    write_name(graph, has_title ? attributes->values[ATTRIBUTE_TITLE]
                                : subject->names->items[span->frame].shown);
    write_text(out, " (");
    write_numeral(out,
                  figure_mark(subject->column->is_estimate, figure_grouped(metric, span->total)));
    write_byte(out, ' ');
    write_xml(out, slice_of(metric->unit));
    write_text(out, ", ");
    write_numeral(out, number_percent(span->total, picture_whole(graph->picture), 2));
    if (metric->quantity != QUANTITY_COUNT) {
        write_text(out, "; ");
        write_numeral(out, figure_of_cost(subject->column, span->total));
    }
    if (subject->base)
        write_change(out, subject, span);
    write_text(out, ")</title>");
}

static void open_rectangle(const Graph *graph, const Box *box) {
    write_text(graph->out, "<rect");
    write_length(graph->out, "x", box->x);
    write_length(graph->out, "y", graph->top + box->y);
    write_length(graph->out, "width", box->width);
    write_length(graph->out, "height", graph->options->frame_height - 1);
    if (box->width >= ROUNDED_FROM)
        write_text(graph->out, " rx=\"2\"");
}

static void write_label(const Graph *graph, const Box *box, Color fill) {
    const LayoutOptions *options = graph->options;
    Slice name = graph->picture->subject->names->items[box->span.frame].shown;
    Slice kept = picture_clip(graph->picture, name);
    Label label = layout_label(box, kept, options);
    if (!label.stem.size && !label.tail.size)
        return;
    double baseline = (options->frame_height - 1) / 2 + 0.35 * options->font_size;
    write_text_tag(graph->out, color_is_dark(fill) ? "on-dark" : NULL,
                   box->x + LAYOUT_LABEL_PADDING,
                   graph->top + box->y + (double)(int)(baseline + 0.3));
    label.is_cut |= kept.size < name.size;
    write_label_text(graph->out, label);
    write_text(graph->out, "</text>");
}

static void write_attribute(Writer *out, const Attributes *attributes, Attribute attribute) {
    if (!attributes->values[attribute].size)
        return;
    write_byte(out, ' ');
    write_text(out, attribute_keys[attribute]);
    write_text(out, "=\"");
    write_xml(out, attributes->values[attribute]);
    write_byte(out, '"');
}

/* Returns the tags that close it. */
static const char *open_group(const Graph *graph, const Attributes *attributes) {
    Writer *out = graph->out;
    if (!attributes) {
        write_text(out, "<g>");
        return "</g>\n";
    }
    bool is_link = attributes->values[ATTRIBUTE_HREF].size > 0;
    if (is_link) {
        write_text(out, "<a");
        write_attribute(out, attributes, ATTRIBUTE_HREF);
        write_attribute(out, attributes, ATTRIBUTE_TARGET);
        write_byte(out, '>');
    }
    write_text(out, "<g");
    write_attribute(out, attributes, ATTRIBUTE_CLASS);
    size_t entry = (size_t)(attributes - graph->picture->options->attributes.of_name.items);
    if (!graph->has_given_id[entry])
        write_attribute(out, attributes, ATTRIBUTE_ID);
    graph->has_given_id[entry] = true;
    write_byte(out, '>');
    return is_link ? "</g></a>\n" : "</g>\n";
}

/* A link from --nameattr comes first. */
static bool open_source_link(const Graph *graph, FrameId frame, const Attributes *attributes) {
    if (!link_exists(graph->picture->subject, frame) ||
        (attributes && attributes->values[ATTRIBUTE_HREF].size))
        return false;
    Writer link = {0};
    link_write(&link, graph->picture->subject, frame);
    write_text(graph->out, "<a href=\"");
    write_xml(graph->out, writer_contents(&link));
    write_text(graph->out, "\" target=\"_top\">");
    writer_free(&link);
    return true;
}

static void write_hatch(const Graph *graph, const Box *row, const Box *stretch) {
    open_rectangle(graph, &(Box){.x = stretch->x, .y = row->y, .width = stretch->width});
    write_text(graph->out, " fill=\"url(#ghcflame-hatch)\"/>");
}

/* A vanished frame widens its callers, so its stretch is hatched in them too. */
static void write_hatches(const Graph *graph, const Box *box) {
    if (box->span.total == 0) {
        write_hatch(graph, box, box);
        return;
    }
    const Layout *layout = &graph->picture->layout;
    const Box *end = layout->boxes.items + layout->boxes.count;
    uint64_t hatched_until = 0;
    for (const Box *inner = box + 1; inner < end && inner->span.depth > box->span.depth; inner++) {
        if (inner->span.total || inner->width < ROUNDED_FROM || inner->span.start < hatched_until)
            continue;
        write_hatch(graph, box, inner);
        hatched_until = inner->span.start + inner->span.width;
    }
}

static void write_box(const Graph *graph, const Box *box, bool has_tooltip) {
    Writer *out = graph->out;
    Color fill = picture_box_color(graph->picture, box);
    const Attributes *attributes = picture_attributes(graph->picture, box->span.frame);
    bool has_source_link = open_source_link(graph, box->span.frame, attributes);
    const char *closing = open_group(graph, attributes);
    if (has_tooltip)
        write_tooltip(graph, &box->span, attributes);
    open_rectangle(graph, box);
    write_color_attribute(out, "fill", fill);
    write_text(out, "/>");
    if (graph->picture->subject->base && box->span.width > box->span.total)
        write_hatches(graph, box);
    write_label(graph, box, fill);
    write_text(out, closing);
    write_text(out, has_source_link ? "</a>" : "");
}

static void write_vertical(const Graph *graph, const char *class, double x) {
    Writer *out = graph->out;
    write_format(out, "<line class=\"%s\"", class);
    write_length(out, "x1", x);
    write_length(out, "x2", x);
    write_length(out, "y1", graph->top + 2);
    write_length(out, "y2", graph->top + graph->picture->layout.height);
    write_text(out, "/>");
}

static void write_axis(const Graph *graph) {
    const Layout *layout = &graph->picture->layout;
    Writer *out = graph->out;
    for (size_t i = 0; i < layout->axis.count; i++) {
        const AxisMark *mark = &layout->axis.items[i];
        double x = LAYOUT_MARGIN + mark->position * layout_graph_width(graph->options);
        write_vertical(graph, "grid", x);
        if (x + AXIS_LABEL_ROOM > graph->options->width)
            continue;
        write_text_tag(out, "muted", x + 4, graph->top + LAYOUT_AXIS_HEIGHT - TEXT_DESCENT);
        write_numeral(out, mark->label);
        write_text(out, "</text>\n");
    }
}

static void write_lane_headings(const Graph *graph) {
    const Layout *layout = &graph->picture->layout;
    for (size_t i = 0; i < layout->lanes.count; i++) {
        write_text_tag(graph->out, "lane", LAYOUT_MARGIN + LAYOUT_LABEL_PADDING,
                       graph->top + layout->lanes.items[i].y + LAYOUT_LANE_HEADING_HEIGHT -
                           TEXT_DESCENT);
        write_name(graph, layout->lanes.items[i].name);
        write_text(graph->out, "</text>\n");
    }
}

static void write_crowds(const Graph *graph) {
    const Layout *layout = &graph->picture->layout;
    for (size_t i = 0; i < layout->crowds.count; i++) {
        open_rectangle(graph, &layout->crowds.items[i]);
        write_text(graph->out, " class=\"muted\" fill-opacity=\".3\"/>\n");
    }
}

/* The overview, just above, has their names. */
static void write_markers(const Graph *graph) {
    const Layout *layout = &graph->picture->layout;
    for (size_t i = 0; i < layout->markers.count; i++)
        write_vertical(graph, "marker", layout->markers.items[i]);
}

void graph_write(const Picture *picture, double top, bool has_tooltips, Writer *out) {
    Graph graph = {picture, &picture->options->layout, top,
                   NEW_ZEROED(bool, picture->options->attributes.of_name.count), out};
    write_axis(&graph);
    write_lane_headings(&graph);
    write_crowds(&graph);
    write_text(out, "<g class=\"frames\" font-family=\"");
    write_xml(out, slice_of(picture->options->font));
    write_byte(out, '"');
    write_length(out, "font-size", graph.options->font_size);
    write_text(out, ">\n");
    for (size_t i = 0; i < picture->layout.boxes.count; i++)
        write_box(&graph, &picture->layout.boxes.items[i], has_tooltips);
    write_text(out, "</g>\n");
    write_markers(&graph);
    free(graph.has_given_id);
}
