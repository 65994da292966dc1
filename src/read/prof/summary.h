/* Turns a `+RTS -p` report's summary table into the profile's own-cost fixes. A function that
 * appears in hundreds of rows of 0.0% has no cost in the tree, but its true sum in the summary. */
#pragma once

#include "read/prof/header.h"

void prof_summary_apply(Profile *profile, const ProfHeader *header);
