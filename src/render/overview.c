#include "render/overview.h"

#include "base/utf8.h"
#include "render/markup.h"
#include "view/figures.h"
#include "view/functions.h"

enum { KEY_GAP = 18, KEY_ROW_HEIGHT = 16, SWATCH_SIZE = 10, KEY_FIGURE_ROOM = 74 };
enum { MOST_VALUE_MARKS = 4, TEXT_DESCENT = 4, AXIS_BASELINE = 15, LABEL_ROOM = 44 };

/* Of a run's room. */
static const double bar_share = 0.8;

/* Of a strip's height: a higher mark would leave no room for its label. */
static const double highest_mark = 0.93;

typedef struct {
    const Picture *picture;
    const Overview *overview;
    double top;
    Writer *out;
} Drawing;

static double y_of(const Drawing *drawing, const Strip *strip, double value) {
    double share = value < strip->ceiling ? value / strip->ceiling : 1;
    return drawing->top + strip->y + strip->height * (1 - share);
}

static void write_step(Writer *out, char command, double coordinate) {
    write_byte(out, command);
    write_numeral(out, number_plain((uint64_t)(coordinate * 20 + 1) / 2, 1));
}

static void write_vertex(Writer *out, char command, double x, double y) {
    write_step(out, command, x);
    write_step(out, ' ', y);
}

static void write_line(const Drawing *drawing, const char *class, double x1, double y1, double x2,
                       double y2) {
    write_format(drawing->out, "<path class=\"%s\" d=\"", class);
    write_vertex(drawing->out, 'M', x1, y1);
    write_vertex(drawing->out, 'L', x2, y2);
    write_text(drawing->out, "\"/>\n");
}

static void write_fitted(const Drawing *drawing, const char *classes, Tag tag, double y) {
    Label label = label_fit(tag.text, tag.room > 0 ? (size_t)(tag.room / OVERVIEW_CELL_WIDTH) : 0);
    if (!label.stem.size)
        return;
    write_text_tag(drawing->out, classes, tag.x, y);
    write_label_text(drawing->out, label);
    write_text(drawing->out, "</text>\n");
}

static double run_width(const Overview *overview) {
    return overview->width / (double)overview->extent.end;
}

static void trace_bars(const Drawing *drawing, const Strip *strip, const double *tops) {
    double half = run_width(drawing->overview) * bar_share / 2;
    for (size_t point = 0; point < strip->series.positions.count; point++) {
        double x = overview_x(drawing->overview, strip->series.positions.items[point]);
        write_vertex(drawing->out, 'M', x - half, y_of(drawing, strip, 0));
        write_step(drawing->out, 'V', y_of(drawing, strip, tops[point]));
        write_step(drawing->out, 'H', x + half);
        write_step(drawing->out, 'V', y_of(drawing, strip, 0));
    }
}

/* A flow reaches both edges. A level starts and ends at a census, and a lone one has some width. */
static void trace_area(const Drawing *drawing, const Strip *strip, const double *tops) {
    const Overview *overview = drawing->overview;
    const uint64_t *positions = strip->series.positions.items;
    size_t last = strip->series.positions.count - 1;
    bool is_flow = strip->series.kind == SERIES_FLOW;
    double left = is_flow ? LAYOUT_MARGIN : overview_x(overview, positions[0]) - 3 * !last;
    double right =
        is_flow ? LAYOUT_MARGIN + overview->width : overview_x(overview, positions[last]);
    write_vertex(drawing->out, 'M', left, y_of(drawing, strip, 0));
    write_step(drawing->out, 'V', y_of(drawing, strip, tops[0]));
    for (size_t point = 0; point <= last; point++)
        write_vertex(drawing->out, 'L', overview_x(overview, positions[point]),
                     y_of(drawing, strip, tops[point]));
    write_step(drawing->out, 'H', right);
    write_step(drawing->out, 'V', y_of(drawing, strip, 0));
}

static bool is_band_empty(const Series *series, size_t band) {
    for (size_t point = 0; point < series->positions.count; point++)
        if (series->values.items[point * series->band_count + band] > 0)
            return false;
    return true;
}

/* From the top band down, each filled to the floor, so that no seam shows between two. */
static void write_bands(const Drawing *drawing, const Strip *strip, const Bands *bands) {
    const Series *series = &strip->series;
    Writer *out = drawing->out;
    double *tops = NEW_ARRAY(double, series->positions.count);
    for (size_t point = 0; point < series->positions.count; point++)
        tops[point] = series_total(series, point);
    for (size_t band = series->band_count; band--;) {
        if (is_band_empty(series, band))
            continue;
        write_text(out, bands->list.items[band].is_faint ? "<path class=\"faint\"" : "<path");
        write_color_attribute(out, "fill", bands->list.items[band].color);
        write_text(out,
                   series->kind == SERIES_RUNS ? " shape-rendering=\"crispEdges\" d=\"" : " d=\"");
        (series->kind == SERIES_RUNS ? trace_bars : trace_area)(drawing, strip, tops);
        write_text(out, "\"/>\n");
        for (size_t point = 0; point < series->positions.count; point++)
            tops[point] -= series->values.items[point * series->band_count + band];
    }
    free(tops);
}

static void write_value_axis(const Drawing *drawing, const Strip *strip) {
    uint64_t step = axis_round_step((uint64_t)(strip->ceiling / MOST_VALUE_MARKS) + 1);
    for (uint64_t value = step; (double)value < highest_mark * strip->ceiling; value += step) {
        double y = y_of(drawing, strip, (double)value);
        write_line(drawing, "grid", LAYOUT_MARGIN, y, LAYOUT_MARGIN + drawing->overview->width, y);
        write_text_tag(drawing->out, "small haloed", LAYOUT_MARGIN + TEXT_DESCENT, y - 3);
        write_numeral(drawing->out, figure_human(strip->metric, value));
        write_text(drawing->out, "</text>\n");
    }
}

static void write_strip_name(const Drawing *drawing, const Strip *strip) {
    Writer *out = drawing->out;
    write_text_tag(out, "small haloed", LAYOUT_MARGIN + TEXT_DESCENT, drawing->top + strip->y + 12);
    write_xml(out, slice_of(strip->metric ? strip->metric->title : "Heap size"));
    if (strip->series.kind == SERIES_LEVEL)
        write_format(out, ", up to %s", number_bytes(strip->peak).text);
    else if (!is_band_empty(&strip->series, COMPANION_COLLECTOR))
        write_text(out, ", with GC in red");
    write_text(out, "</text>\n");
}

static void write_strip(const Drawing *drawing, const Strip *strip) {
    bool is_main = strip == drawing->overview->strips.items;
    write_text(drawing->out, "<path class=\"well\" d=\"");
    write_vertex(drawing->out, 'M', LAYOUT_MARGIN, drawing->top + strip->y);
    write_step(drawing->out, 'h', drawing->overview->width);
    write_step(drawing->out, 'v', strip->height);
    write_step(drawing->out, 'H', LAYOUT_MARGIN);
    write_text(drawing->out, "\"/>\n");
    write_bands(drawing, strip,
                is_main ? &drawing->picture->bands : &drawing->picture->companion_bands);
}

static void write_strip_labels(const Drawing *drawing, const Strip *strip) {
    if (strip != drawing->overview->strips.items)
        write_strip_name(drawing, strip);
    else if (strip->series.kind != SERIES_FLOW)
        write_value_axis(drawing, strip);
    if (strip->series.kind == SERIES_RUNS) { /* the first run's height, so that creep shows */
        double y = y_of(drawing, strip, series_total(&strip->series, 0));
        write_line(drawing, "marker", LAYOUT_MARGIN, y, LAYOUT_MARGIN + drawing->overview->width,
                   y);
    }
}

static void write_markers(const Drawing *drawing, bool is_of_runs) {
    const Overview *overview = drawing->overview;
    for (size_t i = 0; i < overview->markers.count; i++) {
        Tag tag = overview->markers.items[i];
        tag.x -= is_of_runs ? run_width(overview) * bar_share / 2 : 0;
        write_text(drawing->out, "<path class=\"marker\" d=\"");
        write_vertex(drawing->out, 'M', tag.x + tag.shift, drawing->top + 2);
        write_step(drawing->out, 'V', drawing->top + OVERVIEW_MARKER_HEIGHT);
        write_step(drawing->out, 'H', tag.x);
        write_step(drawing->out, 'V', drawing->top + overview->bottom);
        write_text(drawing->out, "\"/>\n");
        tag.x += tag.shift + TEXT_DESCENT;
        tag.room -= 2 * TEXT_DESCENT;
        if (is_of_runs && (double)utf8_cells(tag.text) * OVERVIEW_CELL_WIDTH > tag.room)
            tag.text = slice_split(&tag.text, ' '); /* the figure matters most */
        write_fitted(drawing, "small", tag,
                     drawing->top + OVERVIEW_MARKER_HEIGHT - TEXT_DESCENT - 1);
    }
}

static void write_axis(const Drawing *drawing) {
    const Overview *overview = drawing->overview;
    double bottom = drawing->top + overview->bottom;
    double right = LAYOUT_MARGIN + overview->width;
    for (size_t i = 0; i < overview->axis.count; i++) {
        const AxisMark *mark = &overview->axis.items[i];
        double x = LAYOUT_MARGIN + mark->position * overview->width;
        write_line(drawing, "tick", x, bottom, x, bottom + TEXT_DESCENT);
        if (x + LABEL_ROOM / 2.0 < right + LAYOUT_MARGIN)
            write_fitted(drawing, x < LABEL_ROOM / 2.0 ? "small muted" : "small muted middle",
                         (Tag){x, 2 * LABEL_ROOM, numeral_slice(&mark->label)},
                         bottom + AXIS_BASELINE);
    }
    for (size_t i = 0; i < overview->run_names.count; i++)
        write_fitted(drawing, "small muted middle", overview->run_names.items[i],
                     bottom + AXIS_BASELINE);
    if (overview->axis.count && overview->key_width > 0)
        write_fitted(drawing, "small muted",
                     (Tag){right + KEY_GAP + SWATCH_SIZE, overview->key_width,
                           slice_of(profile_clock(drawing->picture->subject->profile))},
                     bottom + AXIS_BASELINE);
}

/* Marks the census or the run that the graph below is of. */
static void write_choice(const Drawing *drawing, const Column *column) {
    const Strip *strip = drawing->overview->strips.items;
    if (!column || strip->series.kind == SERIES_FLOW)
        return;
    bool is_run = strip->series.kind == SERIES_RUNS;
    double x = overview_x(drawing->overview, is_run ? column->run : column->moment);
    double top = y_of(drawing, strip, (double)column->total);
    if (!is_run)
        write_line(drawing, "chosen", x, top, x, drawing->top + drawing->overview->bottom);
    write_text(drawing->out, "<path class=\"pin\" d=\"");
    write_vertex(drawing->out, 'M', x, top - 1);
    write_text(drawing->out, "l-5-8h10z\"/>\n");
}

static uint64_t *costs_by_band(const Picture *picture, const Column *column) {
    uint64_t *costs = NEW_ZEROED(uint64_t, picture->bands.list.count);
    uint64_t *own = column ? functions_own(picture->subject->profile, column) : NULL;
    for (size_t frame = 0; own && frame < picture->subject->profile->frames.count; frame++)
        costs[picture->bands.of_frame[frame]] += own[frame];
    free(own);
    return costs;
}

static void write_key_row(const Drawing *drawing, const Band *band, Numeral figure, double y) {
    const Overview *overview = drawing->overview;
    Writer *out = drawing->out;
    double left = LAYOUT_MARGIN + overview->width + KEY_GAP;
    double right = LAYOUT_MARGIN + overview->width + overview->key_width;
    write_text(out, "<path");
    write_color_attribute(out, "fill", band->color);
    write_text(out, " d=\"");
    write_vertex(out, 'M', left, y + 1);
    write_format(out, "v-%dh%dv%d\"/>", SWATCH_SIZE, SWATCH_SIZE, SWATCH_SIZE);
    left += SWATCH_SIZE + 6;
    write_fitted(drawing, "small", (Tag){left, right - left - KEY_FIGURE_ROOM, band->name}, y);
    write_text_tag(out, "small muted end", right, y);
    write_numeral(out, figure);
    write_text(out, "</text>\n");
}

/* In the order of the stack, with each band's cost in the graph below. */
static void write_key(const Drawing *drawing) {
    const Subject *subject = drawing->picture->subject;
    const Bands *bands = &drawing->picture->bands;
    const Strip *strip = drawing->overview->strips.items;
    uint64_t *costs = costs_by_band(drawing->picture, subject->column);
    uint64_t *base_costs = costs_by_band(drawing->picture, subject->base);
    double y = drawing->top + strip->y - TEXT_DESCENT;
    for (size_t band = bands->list.count; band--;)
        if (!is_band_empty(&strip->series, band))
            write_key_row(drawing, &bands->list.items[band],
                          subject->base ? figure_of_change(subject, base_costs[band], costs[band])
                                        : figure_of_cost(subject->column, costs[band]),
                          y += KEY_ROW_HEIGHT);
    free(costs);
    free(base_costs);
}

void overview_write(const Picture *picture, double top, Writer *out) {
    const Overview *overview = &picture->overview;
    if (!overview->strips.count)
        return;
    Drawing drawing = {picture, overview, top, out};
    write_text(out, "<g class=\"overview\">\n");
    for (size_t i = 0; i < overview->strips.count; i++)
        write_strip(&drawing, &overview->strips.items[i]);
    write_markers(&drawing, overview->strips.items[0].series.kind == SERIES_RUNS);
    for (size_t i = 0; i < overview->strips.count; i++)
        write_strip_labels(&drawing, &overview->strips.items[i]);
    write_axis(&drawing);
    write_choice(&drawing, picture->subject->base);
    write_choice(&drawing, picture->subject->column);
    if (overview->key_width > 0)
        write_key(&drawing);
    write_text(out, "</g>\n");
}
