/* Sets two profiles side by side in one trie. */
#pragma once

#include "base/log.h"
#include "model/subject.h"

/* Makes `*result` a comparison of `after` with `base`, which was read from `base_path`, in every
 * metric that both have. Frames are paired as match.h describes. Fails, making nothing, if the
 * two subjects' metrics are in different units. */
bool diff_profiles(Profile *result, const Subject *after, const Subject *base,
                   const char *base_path, Log *log);

/* Scales each base column of a comparison to the total of the later profile. */
void diff_normalize(Profile *comparison);
