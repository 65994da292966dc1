/* The line that says what a report measures, and how much of it there is. */
#pragma once

#include "base/escape.h"
#include "model/subject.h"

/* "Time: 2.22 s in 2,216 ticks", or for a comparison "Allocation: 1.2 GB → 1.5 GB (+300 MB,
 * +25.0%)". NULL escapes are those for a terminal. */
void totals_write(Writer *out, const Subject *subject, Metric metric, const Escapes *escapes);
