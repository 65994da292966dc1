/* Functions that were only renamed between two runs: one vanished, and another with the same
 * callers and callees took over its cost. */
#pragma once

#include "view/subject.h"

typedef struct {
    FrameId before, after;
} Rename;

typedef ARRAY(Rename) Renames;

/* The costliest first. The caller frees `items`. */
Renames renames_find(const Subject *comparison);
