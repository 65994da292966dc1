/* Turns what perf says of an address into frames. */
#pragma once

#include "base/writer.h"
#include "model/frame.h"
#include "read/perf/line.h"

/* Appends one frame, or several, leaf first, where Java's methods are inlined. `scratch` is any
 * writer to memory. */
void perf_add_frames(FrameList *list, Frames *frames, const PerfLocation *location,
                     Writer *scratch);
