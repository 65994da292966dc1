/* Pairs the frames of two builds of a program. They match by module and label, whatever their
 * source spans and compiler suffixes such as _r2pV, which change from build to build. Folded
 * stacks have no modules, so where one side is folded, frames match by their shown names. */
#pragma once

#include "model/subject.h"

enum { SIDE_AFTER, SIDE_BASE, SIDE_COUNT };

/* Adds one frame to `paired` for each pair and each unpaired frame. `maps[side]` becomes a new
 * array, indexed by that side's frames, of ids in `paired`. */
void match_frames(Frames *paired, const Subject *const sides[SIDE_COUNT],
                  FrameId *maps[SIDE_COUNT]);
