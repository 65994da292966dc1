/* Turns a `+RTS -p` report's summary table into the profile's own-cost fixes. A function that
 * appears in hundreds of rows of 0.0% has no cost in the tree, but its true sum in the summary. */
#pragma once

#include "read/prof/header.h"

/* `column` holds the rows' `cost`, and is finished. Nothing happens if it is exact. */
void prof_summary_apply(const Profile *profile, Column *column, const SummaryRows *summary,
                        RowCost cost);
