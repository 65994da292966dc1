/* Which files make each run of a trend, and what it is called. */
#pragma once

#include "cli/analysis/analysis.h"

typedef struct {
    const char *path;
    const char *heap_path; /* app.hp if that came next to app.prof, or else NULL */
    /* The file's name or, if two runs have the same, its path from the folder that all share. */
    Slice name;
} RunFile;

typedef ARRAY(RunFile) RunFiles;

/* They point into the paths. The caller frees `items`. */
RunFiles run_files_of(const Sources *sources);

/* The run that --at means: a name, with or without its extensions, a path, `first` or `last`. It
 * is the last if `at` is NULL. */
bool run_files_find(const RunFiles *runs, const char *at, RunId *run, Log *log);
