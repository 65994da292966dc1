/* The marks on an axis. */
#pragma once

#include "base/memory.h"
#include "base/number.h"

enum { PIXELS_PER_AXIS_MARK = 90 };

typedef struct {
    double position; /* from 0 at the axis's start to 1 at its end */
    Numeral label;
} AxisMark;

typedef ARRAY(AxisMark) AxisMarks;

/* The smallest of 1, 2, 5, 10, 20... that is at least `least`. */
uint64_t axis_round_step(uint64_t least);

/* At most about `most` marks at round times, for an axis that starts at `origin` nanoseconds. */
AxisMarks axis_marks(uint64_t origin, uint64_t length, size_t most);
