#include "render/preview.h"

#include "base/sort.h"

/* A box is a horizontal line, in a grid that is COLUMNS wide and has one unit for each row. */
enum { COLUMNS = 300, FEWEST_ROWS = 6, MOST_ROWS = 24, MOST_LINES = 120, NARROWEST = 2 };

/* A series has at most so many points, in a grid that is COLUMNS wide and STRIP_HEIGHT high. */
enum { MOST_POINTS = 40, STRIP_HEIGHT = 99 };

/* Shades that agree in these bits share one path. */
enum { COARSE_BITS = 0xF0F0F0 };

typedef struct {
    const Picture *picture;
    unsigned narrowest; /* in columns */
    unsigned stride;    /* one level of the stacks in so many is drawn */
    double top, bottom; /* the extreme y of the boxes that are wide enough */
} Preview;

static unsigned nearest(double value) {
    return (unsigned)(2 * value + 1) / 2;
}

static unsigned column_at(const Preview *preview, double x) {
    return nearest((x - LAYOUT_MARGIN) * COLUMNS /
                   layout_graph_width(&preview->picture->options->layout));
}

static unsigned columns_of(const Preview *preview, const Box *box) {
    return column_at(preview, box->x + box->width) - column_at(preview, box->x);
}

static unsigned rows_within(const Preview *preview, double height) {
    return nearest(height / preview->picture->options->layout.frame_height) / preview->stride;
}

static bool is_drawn(const Preview *preview, const Box *box) {
    return columns_of(preview, box) >= preview->narrowest && box->span.depth % preview->stride == 0;
}

/* Fits the rows to the boxes that are wide enough, and returns how many of those are drawn. */
static size_t fit_rows(Preview *preview) {
    const Layout *layout = &preview->picture->layout;
    preview->top = layout->height;
    preview->bottom = 0;
    for (size_t i = 0; i < layout->boxes.count; i++) {
        const Box *box = &layout->boxes.items[i];
        if (columns_of(preview, box) < preview->narrowest)
            continue;
        preview->top = box->y < preview->top ? box->y : preview->top;
        preview->bottom = box->y > preview->bottom ? box->y : preview->bottom;
    }
    preview->stride = 1;
    if (preview->bottom > preview->top)
        preview->stride += rows_within(preview, preview->bottom - preview->top) / MOST_ROWS;
    size_t count = 0;
    for (size_t i = 0; i < layout->boxes.count; i++)
        count += is_drawn(preview, &layout->boxes.items[i]);
    return count;
}

/* The drawn boxes, keyed and sorted by colour. */
static Keyed *sort_by_color(const Preview *preview, size_t count) {
    const Picture *picture = preview->picture;
    Keyed *lines = NEW_ARRAY(Keyed, count);
    for (uint32_t i = 0, added = 0; i < picture->layout.boxes.count; i++) {
        const Box *box = &picture->layout.boxes.items[i];
        if (is_drawn(preview, box))
            lines[added++] = (Keyed){picture_box_color(picture, box) & COARSE_BITS, i};
    }
    sort_keyed(lines, count);
    return lines;
}

static void write_line(const Preview *preview, const Box *box, unsigned rows, Writer *out) {
    write_byte(out, 'M');
    write_integer(out, column_at(preview, box->x));
    write_byte(out, ' ');
    write_integer(out, preview->picture->options->layout.inverted
                           ? 1 + rows_within(preview, box->y - preview->top)
                           : rows - rows_within(preview, preview->bottom - box->y));
    write_byte(out, 'h');
    write_integer(out, columns_of(preview, box) - 1);
}

static void write_graph(const Picture *picture, Writer *out) {
    Preview preview = {picture, NARROWEST};
    size_t count = 0;
    while ((count = fit_rows(&preview)) > MOST_LINES)
        preview.narrowest += (preview.narrowest + 1) / 2;
    unsigned rows = count ? 1 + rows_within(&preview, preview.bottom - preview.top) : 0;
    rows = rows > FEWEST_ROWS ? rows : FEWEST_ROWS;
    write_format(out, "<svg viewBox=\"0 .5 %d %u\" preserveAspectRatio=\"none\">", COLUMNS, rows);
    Keyed *lines = sort_by_color(&preview, count);
    for (size_t i = 0; i < count; i++) {
        const Box *box = &picture->layout.boxes.items[lines[i].id];
        if (!i || lines[i].key != lines[i - 1].key) {
            write_text(out, i ? "\"/><path stroke=\"" : "<path stroke=\"");
            write_color(out, picture_box_color(picture, box));
            write_text(out, "\" d=\"");
        }
        write_line(&preview, box, rows, out);
    }
    write_text(out, count ? "\"/></svg>" : "</svg>");
    free(lines);
}

/* The outline of all bands up to `band`, filled to the floor. */
static void write_band(const Series *series, size_t band, double peak, Writer *out) {
    const uint64_t *positions = series->positions.items;
    size_t last = series->positions.count - 1;
    double span = (double)(positions[last] - positions[0]);
    write_format(out, "\" d=\"M0 %d", STRIP_HEIGHT);
    for (size_t point = 0; point <= last; point++) {
        double top = 0;
        for (size_t below = 0; below <= band; below++)
            top += series->values.items[point * series->band_count + below];
        write_format(out, " %u %u",
                     nearest((double)(positions[point] - positions[0]) * COLUMNS / span),
                     STRIP_HEIGHT - nearest(top * STRIP_HEIGHT / peak));
    }
    write_format(out, "V%dz\"/>", STRIP_HEIGHT);
}

static bool has_values(const Series *series, size_t band) {
    double sum = 0;
    for (size_t point = 0; point < series->positions.count; point++)
        sum += series->values.items[point * series->band_count + band];
    return sum > 0;
}

/* False if there is too little to draw. */
static bool write_series(const Picture *picture, const Series *series, Writer *out) {
    double peak = 0;
    for (size_t point = 0; point < series->positions.count; point++)
        peak = series_total(series, point) > peak ? series_total(series, point) : peak;
    if (!series->positions.count || peak <= 0 ||
        series->positions.items[0] == ARRAY_LAST(series->positions))
        return false;
    write_format(out, "<svg viewBox=\"0 0 %d %d\" preserveAspectRatio=\"none\">", COLUMNS,
                 STRIP_HEIGHT);
    for (size_t band = series->band_count; band--;) {
        if (!has_values(series, band))
            continue;
        const Band *look = &picture->bands.list.items[band];
        write_text(out, look->is_faint ? "<path class=\"faint\" fill=\"" : "<path fill=\"");
        write_color(out, look->color);
        write_band(series, band, peak, out);
    }
    write_text(out, "</svg>");
    return true;
}

/* A heap is known by its shape over time. A flow's says less, so its graph goes beneath it, and a
 * comparison's news is all in its graph. */
void preview_write(const Picture *picture, Writer *out) {
    const Subject *subject = picture->subject;
    Series series = {0};
    if (picture->overview.strips.count && !subject->base)
        series =
            series_build(subject->profile, subject_metric(subject), bands_banding(&picture->bands),
                         picture->overview.extent, MOST_POINTS);
    if (!write_series(picture, &series, out) || series.kind == SERIES_FLOW)
        write_graph(picture, out);
    series_free(&series);
}
