#include "render/heading.h"

#include "base/utf8.h"
#include "render/markup.h"
#include "view/finding.h"
#include "view/totals.h"

enum { TITLE_BASELINE = 32, LINE_HEIGHT = 19, FINDING_GAP = 3, LEGEND_GAP = 5, BOTTOM_GAP = 14 };
enum { SWATCH_CELLS = 5, CHANGE_SCALE_CELLS = 64 };

/* The fonts are the reader's, so these are generous averages of a character's width. */
static const double title_cell = 11.5;
static const double finding_cell = 9;
static const double small_cell = 6.6;

typedef struct {
    const Picture *picture;
    Writer *out;
    double baseline;
    size_t line_cells, used_cells; /* in the small font */
} Heading;

static void open_line(Heading *heading, const char *classes) {
    heading->baseline += LINE_HEIGHT;
    heading->used_cells = 0;
    write_text_tag(heading->out, classes, LAYOUT_MARGIN, heading->baseline);
}

static void write_paragraph(Heading *heading, const char *classes, Slice text) {
    while (text.size) {
        open_line(heading, classes);
        write_xml(heading->out, utf8_shift_wrapped_line(&text, heading->line_cells));
        write_text(heading->out, "</text>\n");
    }
}

static void write_title(Heading *heading) {
    const Picture *picture = heading->picture;
    size_t cells = (size_t)(layout_graph_width(&picture->options->layout) / title_cell);
    Slice shown = utf8_take_cells(picture->title, cells);
    write_text_tag(heading->out, "title", LAYOUT_MARGIN, heading->baseline);
    write_xml(heading->out, shown);
    write_text(heading->out, shown.size < picture->title.size ? "…</text>\n" : "</text>\n");
}

static void write_finding(Heading *heading) {
    Writer text = {0};
    finding_write(&text, heading->picture->subject);
    Heading larger = *heading;
    larger.line_cells = (size_t)((double)heading->line_cells * small_cell / finding_cell);
    larger.baseline += text.size ? FINDING_GAP : 0;
    write_paragraph(&larger, "finding", writer_contents(&text));
    heading->baseline = larger.baseline;
    writer_free(&text);
}

static void write_summary(Heading *heading) {
    const LayoutOptions *layout = &heading->picture->options->layout;
    Writer text = {0};
    totals_write(&text, heading->picture->subject, &no_escapes);
    const Chart *chart = &heading->picture->layout.chart;
    if (chart->lanes.count > 1)
        write_format(&text, " · the sum of %zu lanes", chart->lanes.count);
    if (layout->chart)
        write_text(&text, chart->is_timed ? " · flame chart" : " · in input order");
    if (layout->reverse)
        write_text(&text, " · reversed: each function first, then its callers");
    write_paragraph(heading, "summary", writer_contents(&text));
    writer_free(&text);
}

static void write_swatch(Writer *out, Color color, const char *shape) {
    write_text(out, "<tspan");
    write_color_attribute(out, "fill", color);
    write_format(out, ">%s</tspan>", shape);
}

static void break_legend_line(Heading *heading) {
    write_text(heading->out, "</text>\n");
    open_line(heading, "muted");
}

static void write_legend_entry(Heading *heading, const LegendEntry *entry) {
    Slice name = utf8_take_cells(entry->name, heading->line_cells - SWATCH_CELLS);
    size_t cells = utf8_cells(name) + SWATCH_CELLS;
    if (heading->used_cells + cells > heading->line_cells)
        break_legend_line(heading);
    /* Em spaces, since XML collapses plain ones. */
    write_text(heading->out, heading->used_cells ? "\u2003" : "");
    write_swatch(heading->out, entry->color, "■");
    write_byte(heading->out, ' '); /* librsvg would drop it from the end of the swatch */
    write_xml(heading->out, name);
    heading->used_cells += cells;
}

static void write_change_scale(Heading *heading) {
    write_text(heading->out, "Shrank ");
    for (size_t i = 0; i < CHANGE_COLOR_COUNT; i++)
        write_swatch(heading->out, picture_change_color(heading->picture, i), "■");
    write_text(heading->out, " Grew");
    if (heading->line_cells < CHANGE_SCALE_CELLS)
        break_legend_line(heading);
    else
        write_text(heading->out, "\u2003\u2003");
    write_text(heading->out, "Hatched: gone, at its old width");
}

static void write_legend(Heading *heading) {
    const Picture *picture = heading->picture;
    bool is_comparison = picture->subject->base != NULL;
    if (!is_comparison && (!picture->palette.legend.count || picture_is_colored_by_band(picture)))
        return;
    heading->baseline += LEGEND_GAP;
    open_line(heading, "muted");
    if (is_comparison)
        write_change_scale(heading);
    for (size_t i = 0; !is_comparison && i < picture->palette.legend.count; i++)
        write_legend_entry(heading, &picture->palette.legend.items[i]);
    write_text(heading->out, "</text>\n");
}

double heading_write(const Picture *picture, Writer *out) {
    Heading heading = {picture, out, TITLE_BASELINE,
                       (size_t)(layout_graph_width(&picture->options->layout) / small_cell), 0};
    write_title(&heading);
    heading.baseline += 2;
    if (picture->options->subtitle)
        write_paragraph(&heading, "summary", slice_of(picture->options->subtitle));
    write_finding(&heading);
    write_summary(&heading);
    for (size_t i = 0; i < picture->notices.count; i++)
        write_paragraph(&heading, "notice", picture->notices.items[i]);
    write_legend(&heading);
    return heading.baseline + BOTTOM_GAP;
}
