/* What a trend shows, in words: a finding for each metric, and markers at the largest steps. */
#pragma once

#include "view/subject.h"

/* `trend` is a subject of this profile. The markers are for its metric, and for allocation too if
 * that metric's steps are mostly noise. */
void trend_describe(Profile *profile, const Subject *trend);
