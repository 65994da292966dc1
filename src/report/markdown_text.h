/* What the parts of a Markdown summary share. */
#pragma once

#include "base/escape.h"
#include "view/renames.h"

extern const Escapes markdown_escapes;

/* As code, a name cannot become a link or mention a user. */
void markdown_write_code(Writer *out, Slice text);

/* A function's name as code, linked to its source if --source-url allows. */
void markdown_write_function(Writer *out, const Subject *subject, FrameId frame, Slice caption);

/* Writes " | " and the figure, which stays on one line with its unit. */
void markdown_write_figure(Writer *out, Slice figure);

/* "`a` was renamed to `b`", for the first few. */
void markdown_write_renames(Writer *out, const Renames *renames, const Slice *captions);
