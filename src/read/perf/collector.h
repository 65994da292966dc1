/* Finds GHC's garbage collector among native symbols. The runtime is usually linked into the
 * program, and a C program may have an `evacuate` of its own, so a name alone proves nothing. */
#pragma once

#include "base/intern.h"
#include "model/frame.h"

/* Whether only a binary that holds GHC's runtime would have this name, or this C symbol. */
bool is_sign_of_ghc_runtime(Slice binary, Slice symbol);

/* Makes FRAME_COLLECTOR of the collector's functions in those binaries. */
void collector_mark_frames(Frames *frames, const Interner *ghc_binaries);
