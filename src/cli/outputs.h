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
} Output;

/* The format at this position in the table, or NULL past its end. */
const Output *output_at(size_t index);

/* By name, else by the path's extension, else SVG. Both may be NULL. */
const Output *output_choose(const char *name, const char *path);

/* Writes `options->output` to `path`, or to standard output if that is NULL. */
bool output_write(const Options *options, const Subject *subject, const char *path, Log *log);

/* The same, and a thumbnail of the picture, whatever the format. */
bool output_write_with_preview(const Options *options, const Subject *subject, const char *path,
                               Writer *preview, Log *log);
