/* Makes of exact costs what a `+RTS -p` report of the same run would be read as. Compared with such
 * a report, they then differ by what changed, and not by what its rounding loses. */
#pragma once

#include "model/profile.h"

/* Changes the columns that are exact in `profile` and estimates in `other`. Both have one run. */
void prof_reprint(Profile *profile, const Profile *other);
