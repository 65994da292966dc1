/* Reads and reports in the test's own process, which is quick enough for property tests. */
#pragma once

#include "cli/analysis/analysis.h"
#include "support/run.h"

/* Loads a file as the command line would. `flags` are separated by spaces. False if it is refused;
 * free the analysis either way. */
bool try_load(Analysis *analysis, const char *flags, const char *path);

/* The same for text that must be accepted. */
Analysis load_text(const char *flags, const char *text);

/* What `--to folded --no-annotations` gives. */
const char *folded_text(const Analysis *analysis);
