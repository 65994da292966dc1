/* The words for how much of a metric a profile holds, which pictures and reports share. A total is
 * exact even where its parts are estimates. */
#pragma once

#include "base/escape.h"
#include "view/subject.h"

/* What the total leaves out, to be said wherever it is shown: "GC not included". NULL if nothing.
 */
const char *totals_caveat(const Subject *subject);

/* "2.22 s" or "1,200 samples", and for a comparison "1.20 GB → 1.50 GB". */
void totals_write_amounts(Writer *out, const Subject *subject, const Escapes *escapes);

/* "Time: 2.22 s in 2,216 ticks", or "Allocation: 1.20 GB → 1.50 GB (+300 MB, +25.0%)", and then
 * the caveat. */
void totals_write(Writer *out, const Subject *subject, const Escapes *escapes);
