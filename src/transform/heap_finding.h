/* Says which census is shown, and what stands out in it. */
#pragma once

#include "transform/census.h"
#include "view/names.h"

/* Adds a finding to a profile that has heaps, once its filters are applied. */
void heap_describe(Profile *profile, const Names *names, RunId run, RunId base_run);

/* Writes a sentence that gives the climb, and the --start that shows it. */
void heap_write_climb(Writer *text, Climb climb);

/* Writes that sentence if a lone heap is shown at a peak that hides a larger climb after it. */
bool heap_write_later_climb(Writer *text, const Profile *profile);
