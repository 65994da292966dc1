/* Which censuses of a heap are shown: --at, --growth, and the peak of what the filters keep. */
#pragma once

#include "cli/analysis/analysis.h"

/* The metric that the options ask for, or NULL. Asking about censuses asks for the live heap. */
const char *censuses_asked_metric(const Options *options);

/* The peak that matters is that of what the filters keep. False if the total overflows. */
bool censuses_choose_for_filters(Profile *profile, const Options *options);

/* Before comparing and filtering: settles which censuses are the columns of a side that has its
 * metric and its names. */
bool censuses_choose(Analysis *side, const Options *options, Place place, Log *log);
