/* A report for a terminal: a heading, a table, and names. */
#pragma once

#include "report/captions.h"
#include "report/report.h"
#include "report/table.h"

/* What wrapped text keeps within. */
enum { PAGE_WIDTH = 80 };

typedef struct {
    const Report *report;
    Writer *out;
    Captions captions;
    Table table;
} Page;

/* Writes the program, the total, `legend` and the profile's notices. */
Page page_open(const Report *report, const char *legend, Writer *out);
void page_close(Page *page);

void page_write(Page *page, Slice text, Ink ink);

/* A line of the report's own words, wrapped. */
void page_write_remark(Page *page, Slice text, Ink ink);

/* The line of column titles. `last` is the one over the names. */
void page_write_titles(Page *page, const char *last);

/* The table's next row, up to where its name goes. */
void page_write_figures(Page *page);

void page_write_name(Page *page, FrameId frame, Ink ink);

/* "(12 more functions)" */
Numeral describe_rest(size_t count, const char *noun);

/* Whether the profile counts calls, and they are not what the report measures already. */
static inline bool report_shows_calls(const Report *report) {
    const Subject *subject = report->subject;
    const Column *calls = subject_in_metric(subject, METRIC_ENTRIES).column;
    return calls && calls != subject->column && calls->total;
}
