/* Runs of calls that are too thin to draw. Unmarked, they would pass for idle time. */
#pragma once

#include "view/span.h"

/* One span for each run of the outermost calls narrower than `least` that are less than that apart.
 * Runs that are themselves narrower are left out. The caller frees `items`. */
Spans crowds_find(const Spans *calls, double least);
