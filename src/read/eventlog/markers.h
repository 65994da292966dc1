/* Finds the times of the markers that --start, --end and --at name. */
#pragma once

#include "read/reader.h"

/* The range runs from the first marker with the one text to the next with the other. Markers may
 * be stored after the samples that they enclose, so this reads the whole log, and then puts the
 * input back at its start. */
bool eventlog_find_markers(Reader *reader);
