/* From paths to one profile. Files are merged, but a report and the .hp file of its run, in either
 * order, are joined. */
#pragma once

#include "read/reader.h"

/* Fills an empty profile. A path may be a build's folder. */
bool inputs_read(Profile *profile, const char *const *paths, size_t count,
                 const ReadOptions *options, Log *log);
