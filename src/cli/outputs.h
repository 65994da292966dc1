/* The table of output formats, and the way from a subject to a written file. */
#pragma once

#include "cli/options.h"
#include "report/report.h"

/* Either `draw` or `report` is set. */
typedef struct Output {
    const char *name;
    const char *extension;
    bool (*draw)(const Picture *picture, Writer *out, Log *log);
    void (*report)(const Report *report, Writer *out);
    bool needs_order; /* readers must record the timeline */
    bool refuses_comparison;
    bool quotes_source;
} Output;

/* The format at this position in the table, or NULL past its end. */
const Output *output_at(size_t index);

/* The format with this name or extension, in any case, or NULL. */
const Output *output_find(const char *word);

/* Writes `options->output` to `path`, or to standard output if that is NULL. Unless `preview` is
 * NULL, it gets a thumbnail of the picture, whatever the format. */
bool output_write(const Options *options, const Subject *subject, const char *path, Writer *preview,
                  Log *log);
