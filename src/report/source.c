/* The lines of the user's hottest files, with their costs beside them. */
#include "base/utf8.h"
#include "report/page.h"
#include "source/costs.h"
#include "source/excerpt.h"

enum { USUAL_FILES = 10, MOST_LINES_OF_A_BODY = 12 };

/* Unless everything is asked for, a line is listed if it has such a part of the total or of its
 * file's. */
enum { LEAST_PART_OF_ALL = 200, LEAST_PART_OF_FILE = 10 };

typedef enum { ROW_FILE, ROW_LINE, ROW_GAP, ROW_FRAME } RowKind;

typedef struct {
    RowKind kind;
    FileId file;
    uint32_t item; /* the line's number, or the frame */
} Row;

typedef struct {
    const Subject *subject;
    const Project *project;
    Page page;
    SourceCosts costs;
    Excerpts excerpts;
    ARRAY(Row) rows;
    size_t number_width;
} Listing;

static void add_columns(Listing *listing) {
    Table *table = &listing->page.table;
    if (listing->subject->base)
        table_add_change_columns(table, "Before", "After");
    else {
        table_add_column(table, "Own");
        table_add_column(table, "%");
    }
    table_add_column(table, listing->subject->base ? "In total" : "Total");
    table_add_column(table, "%");
}

static bool has_cost(const Sides *sides, size_t index) {
    return sides->shown.total[index] || (sides->base.total && sides->base.total[index]);
}

/* `sides` is NULL for a row without figures. */
static void add_row(Listing *listing, Row row, const Sides *sides, size_t index) {
    const Subject *subject = listing->subject;
    Table *table = &listing->page.table;
    ARRAY_PUSH(listing->rows, row);
    if (!sides || !has_cost(sides, index)) {
        for (size_t column = 0; column < table->column_count; column++)
            table_add_blank(table);
    } else if (subject->base) {
        table_add_change(table, subject, sides->base.own[index], sides->shown.own[index]);
        table_add_difference(table, subject, sides->base.total[index], sides->shown.total[index]);
    } else {
        table_add_cost(table, subject->column, sides->shown.own[index]);
        table_add_share(table, sides->shown.own[index], subject_total(subject));
        table_add_cost(table, subject->column, sides->shown.total[index]);
        table_add_share(table, sides->shown.total[index], subject_total(subject));
    }
}

static bool is_large(uint64_t cost, uint64_t of_file, uint64_t of_all) {
    return cost > of_all / LEAST_PART_OF_ALL || cost > of_file / LEAST_PART_OF_FILE;
}

static bool is_notable(const Listing *listing, size_t spot) {
    const Sides *spots = &listing->costs.of_spot;
    const Sides *files = &listing->costs.of_file;
    const Subject *subject = listing->subject;
    FileId file = listing->costs.spots.items[spot].file;
    if (!listing->page.report->top)
        return has_cost(spots, spot);
    return is_large(spots->shown.total[spot], files->shown.total[file], subject_total(subject)) ||
           (subject->base && is_large(spots->base.total[spot], files->base.total[file],
                                      subject_base_total(subject)));
}

static void choose_lines(Listing *listing, FileId file) {
    const SourceCosts *costs = &listing->costs;
    for (size_t id = costs->first_spots[file]; id < costs->first_spots[file + 1]; id++) {
        const Spot *spot = &costs->spots.items[id];
        for (size_t i = 0; is_notable(listing, id) && i < spot->count; i++)
            excerpts_add(&listing->excerpts, &listing->subject->profile->frames,
                         costs->frames.items[spot->first_frame + i], MOST_LINES_OF_A_BODY);
    }
}

static void add_lines(Listing *listing, FileId file) {
    const SourceCosts *costs = &listing->costs;
    const Spot *spots = costs->spots.items;
    size_t spot = costs->first_spots[file];
    size_t end = costs->first_spots[file + 1];
    for (LineRange range = {0}; excerpts_next(&listing->excerpts, file, &range);) {
        if (ARRAY_LAST(listing->rows).kind == ROW_LINE)
            add_row(listing, (Row){ROW_GAP}, NULL, 0);
        for (uint32_t line = range.first; line <= range.last; line++) {
            while (spot < end && spots[spot].line < line)
                spot++;
            bool is_spot = spot < end && spots[spot].line == line;
            add_row(listing, (Row){ROW_LINE, file, line}, is_spot ? &costs->of_spot : NULL, spot);
        }
        size_t width = number_plain(range.last, 0).size;
        listing->number_width = width > listing->number_width ? width : listing->number_width;
    }
}

/* Those that the compiler made, and in a comparison those that are gone. One that only leads to
 * other frames of the user's would add nothing. */
static void add_frames_without_lines(Listing *listing, FileId file) {
    const SourceCosts *costs = &listing->costs;
    for (size_t id = costs->first_spots[file]; id < costs->first_spots[file + 1]; id++) {
        const Spot *spot = &costs->spots.items[id];
        FrameId frame = costs->frames.items[spot->first_frame];
        if (!spot->line && costs->heat[frame] && is_notable(listing, id))
            add_row(listing, (Row){ROW_FRAME, file, frame}, &costs->of_spot, id);
    }
}

static void add_file(Listing *listing, FileId file) {
    bool is_sure = source_file_is_sure(&listing->project->files.items[file]);
    add_row(listing, (Row){ROW_FILE, file}, is_sure ? &listing->costs.of_file : NULL, file);
    if (!is_sure)
        return;
    choose_lines(listing, file);
    add_lines(listing, file);
    add_frames_without_lines(listing, file);
}

static void write_file_name(Page *page, const SourceFile *file) {
    page_write(page, file->path, INK_BOLD);
    if (!source_file_is_sure(file))
        page_write(page,
                   slice_of(file->has_changed ? " (changed since the run)"
                                              : " (or another file of that name)"),
                   INK_WARM);
}

static void write_margin(Listing *listing, Slice mark) {
    write_repeated(listing->page.out, ' ', listing->number_width - utf8_cells(mark));
    page_write(&listing->page, mark, INK_FAINT);
}

static void write_line(Listing *listing, const Row *row) {
    Numeral number = number_plain(row->item, 0);
    write_margin(listing, numeral_slice(&number));
    const Text *text = &listing->project->files.items[row->file].text;
    Writer scratch = {0};
    Slice line = line_untabbed(text_line(text, row->item), &scratch);
    write_text(listing->page.out, line.size ? "  " : "");
    page_write(&listing->page, line, INK_PLAIN);
    writer_free(&scratch);
}

static void write_row(Listing *listing, const Row *row) {
    Page *page = &listing->page;
    if (row->kind == ROW_FILE && row != listing->rows.items)
        write_byte(page->out, '\n');
    page_write_figures(page);
    if (row->kind == ROW_FILE) {
        write_file_name(page, &listing->project->files.items[row->file]);
    } else if (row->kind == ROW_LINE) {
        write_line(listing, row);
    } else if (row->kind == ROW_GAP) {
        write_margin(listing, SLICE(":"));
    } else {
        page_write(page, SLICE("(no line) "), INK_FAINT);
        page_write_name(page, row->item, INK_PLAIN);
    }
    write_byte(page->out, '\n');
}

/* A long listing would hide it. */
static void write_hottest_line(Listing *listing) {
    const SourceCosts *costs = &listing->costs;
    const Spot *hottest = NULL;
    int64_t most = 0;
    for (const Spot *spot = costs->spots.items; spot < ARRAY_END(costs->spots); spot++) {
        int64_t heat = 0;
        for (size_t i = 0; i < spot->count; i++)
            heat += costs->heat[costs->frames.items[spot->first_frame + i]];
        if (heat > most) {
            hottest = spot;
            most = heat;
        }
    }
    if (!hottest || !hottest->line || listing->subject->base ||
        !source_file_is_sure(&listing->project->files.items[hottest->file]))
        return;
    Writer remark = {0};
    write_format(&remark, "Hottest, with the libraries that it calls: %s:%u (%s)",
                 listing->project->files.items[hottest->file].path.data, hottest->line,
                 number_percent((uint64_t)most, subject_total(listing->subject), 1).text);
    page_write(&listing->page, writer_contents(&remark), INK_BOLD);
    write_text(listing->page.out, "\n\n");
    writer_free(&remark);
}

void report_source(const Report *report, Writer *out) {
    const Subject *subject = report->subject;
    Listing listing = {subject,
                       subject->names->project,
                       page_open(report,
                                 SOURCE_LEGEND " Each span's cost is on its first "
                                               "line. Totals include callees.",
                                 out),
                       source_costs_new(subject),
                       excerpts_new(subject->names->project),
                       .number_width = 1};
    add_columns(&listing);
    size_t count = listing.costs.files.count;
    size_t shown = report_rows(report, USUAL_FILES, count);
    for (size_t i = 0; i < shown; i++)
        add_file(&listing, listing.costs.files.items[i]);
    write_hottest_line(&listing);
    page_write_titles(&listing.page, "Source");
    for (size_t i = 0; i < listing.rows.count; i++)
        write_row(&listing, &listing.rows.items[i]);
    if (!count)
        page_write_remark(&listing.page, SLICE("None of this cost is in your files."), INK_WARM);
    if (shown < count) {
        write_byte(out, '\n');
        page_write_remark(&listing.page, slice_of(describe_rest(count - shown, "file").text),
                          INK_FAINT);
    }
    free(listing.rows.items);
    excerpts_free(&listing.excerpts);
    source_costs_free(&listing.costs);
    page_close(&listing.page);
}
