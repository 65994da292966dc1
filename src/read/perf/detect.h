/* What the head of a file tells of whether, and how, `perf script` wrote it. */
#pragma once

#include "base/slice.h"

#include <stdint.h>

bool perf_detect(Slice head);

/* Where -F has left the headings so bare that only the frames below tell them from other text, the
 * number of the line that has the first. Otherwise 0. */
uint64_t perf_first_bare_heading(Slice head);
