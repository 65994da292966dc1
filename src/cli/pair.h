/* Two files may be a report and the .hp file of its run, in either order. */
#pragma once

#include "read/reader.h"

/* Reads them into a new profile: joined if they are such a pair, and otherwise merged. */
bool pair_read(Profile *profile, const char *const paths[2], const ReadOptions *options, Log *log);
