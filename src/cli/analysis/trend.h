/* --trend: the files are runs of one program, oldest first. */
#pragma once

#include "cli/analysis/analysis.h"

/* Refuses the options that cannot go with --trend. */
bool trend_check_options(const Options *options, Log *log);

/* Replaces each folder among the options' files with its profiles. */
bool trend_list_runs(Options *options, Log *log);

/* Gives the analysis its profile, metric and runs. A run that cannot be read gets a warning
 * and is a gap. */
bool trend_load(Analysis *analysis, const Sources *sources, const Options *options, Log *log);
