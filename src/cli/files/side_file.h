/* The small text files that options bring in beside the profile, with an entry on each line. */
#pragma once

#include "base/log.h"

/* False, with an error in the log, to stop. The line lasts only for the call. */
typedef bool EntryReader(void *context, Slice line, Place place, Log *log);

/* Passes over a byte order mark and blank lines. */
bool side_file_read(const char *path, EntryReader *read_entry, void *context, Log *log);
