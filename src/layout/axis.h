/* The marks on a chart's time axis. */
#pragma once

#include "base/memory.h"
#include "base/number.h"

typedef struct {
    double position; /* from 0 at the axis's start to 1 at its end */
    Numeral label;
} AxisMark;

typedef ARRAY(AxisMark) AxisMarks;

/* At most about `most` marks at round times, for an axis that starts at `origin` nanoseconds. */
AxisMarks axis_marks(uint64_t origin, uint64_t length, size_t most);
