/* The frames of a report's rows. Rows repeat a few thousand cost centres, so each spelling is taken
 * apart only once. */
#pragma once

#include "base/intern.h"
#include "read/prof/row.h"

/* All zeros but for `frames` is ready for use. */
typedef struct {
    Frames *frames;
    Interner known;
    FrameList frame_of_known;
} Spellings;

/* For up to INTERN_BATCH rows. One that names no module gets FRAME_NONE. */
void spellings_find(Spellings *spellings, const ProfColumns *columns, const ProfRow *rows,
                    size_t count, FrameId *frames);

void spellings_free(Spellings *spellings);
