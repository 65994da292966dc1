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

/* By frame: the width of all its boxes. The caller frees the array. */
double *frame_areas(const Subject *subject, const Layout *layout);

size_t preferred_slot(Slice name, size_t slot_count);

/* Gives each name a different one of at most 64 slots. It is the preferred one unless another name
 * prefers that too, and the order of the names plays no part, so colours outlast changes in cost.
 */
void choose_slots(const Slice *names, size_t count, size_t slot_count, size_t *slots);
