/* The text outputs and exports. */
#pragma once

#include "base/writer.h"
#include "view/subject.h"

/* In `top`: each report chooses for itself. */
#define TOP_DEFAULT SIZE_MAX

/* On a listing's second line. The source that follows may look like anything. */
#define SOURCE_LEGEND "Your files, the hottest first."

typedef struct {
    const Subject *subject;
    size_t top;       /* how many rows to show; 0 means all */
    bool reverse;     /* start from the leaves */
    bool in_order;    /* folded stacks keep the order of events, where that is known */
    bool annotations; /* in folded names */
    bool color;       /* a terminal's escape sequences are welcome */
} Report;

/* How many of `count` rows to show, in a report that shows `usual` unless asked. */
static inline size_t report_rows(const Report *report, size_t usual, size_t count) {
    size_t top = report->top == TOP_DEFAULT ? usual : report->top;
    return top && top < count ? top : count;
}

void report_folded(const Report *report, Writer *out);
void report_flat(const Report *report, Writer *out);
void report_graph(const Report *report, Writer *out);
void report_fractal(const Report *report, Writer *out);
void report_stacks(const Report *report, Writer *out);
void report_source(const Report *report, Writer *out); /* its names must lead to a project */
void report_markdown(const Report *report, Writer *out);
void report_json(const Report *report, Writer *out);
void report_csv(const Report *report, Writer *out);
void report_series(const Report *report, Writer *out);
void report_callgrind(const Report *report, Writer *out);

/* These take no comparison. */
void report_callers(const Report *report, Writer *out);
void report_dot(const Report *report, Writer *out);
void report_trace(const Report *report, Writer *out);
