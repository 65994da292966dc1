/* What a trend's runs are called. */
#pragma once

#include "cli/analysis.h"

/* By run: its file's name or, if two have the same, its path from the folder that all share. They
 * point into the paths. The caller frees the array. */
Slice *run_names_new(const Sources *sources);

/* The run that --at means: a name, with or without its extensions, a path, `first` or `last`. It
 * is the last if `at` is NULL. */
bool run_names_find(const Slice *names, const Sources *sources, const char *at, RunId *run,
                    Log *log);
