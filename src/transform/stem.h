/* The part of a frame's name that stays the same from one build to the next. */
#pragma once

#include "model/frame.h"

/* Whether GHC says that the frame is nowhere in the source: main5, lvl12, $sgo8, CAF:ds_r2pV. */
bool stem_is_made_up(const Frame *frame);

/* Where there is only a name to go by, all of it but what is surely GHC's: a CAF's unique. */
Slice stem_of_name(Slice name);

/* A made-up label without its unique. It may still end in a number. */
Slice stem_without_unique(Slice label);

/* A written label without what GHC adds to tell namesakes apart: a CAF's unique, or the number in
 * $cshow2. `columns` is the width of its span, or 0 if that is not on one line. */
Slice stem_of_written(Slice label, size_t columns);

/* The name that a worker, a specialization or a CAF was derived from: sha1 for $w$ssha1. */
Slice stem_origin(Slice label);

Slice stem_without_number(Slice label);
