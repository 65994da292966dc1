/* A build's folder as an input: it stands for all the timings that GHC dumped beneath it. */
#pragma once

#include "read/reader.h"

/* Like read_profile, for a path that may be such a folder. */
bool read_file_or_build(Profile *profile, const char *path, const ReadOptions *options, Log *log);
