/* Groups library frames into the few module families that cover most of a picture. A family that
 * dominates is split into its parts, so that a profile of one big library is not one colour. */
#pragma once

#include "layout/layout.h"

enum { MOST_FAMILIES = 8, NO_FAMILY = -1 };

typedef struct {
    Slice names[MOST_FAMILIES]; /* by the area they cover, largest first; parts of frames' text */
    size_t count;
} Families;

Families families_of_picture(const Subject *subject, const Layout *layout);

/* An index into `names`, or NO_FAMILY. */
int families_find(const Families *families, const Frame *frame);
