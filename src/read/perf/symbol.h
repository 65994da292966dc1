/* Turns what perf says of an address into frames. */
#pragma once

#include "base/intern.h"
#include "base/writer.h"
#include "model/frame.h"
#include "read/perf/line.h"

/* All zeros is ready for use. */
typedef struct {
    Writer scratch;
    Interner ghc_binaries; /* those seen to hold GHC's code */
} PerfSymbols;

/* Appends one frame, or several, leaf first, where Java's methods are inlined. */
void perf_add_frames(FrameList *list, Frames *frames, const PerfLocation *location,
                     PerfSymbols *symbols);

void perf_symbols_free(PerfSymbols *symbols);
