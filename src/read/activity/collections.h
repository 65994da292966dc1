/* A schedule's garbage collections. Each capability's part is held back until one of them tells
 * which generation it was. */
#pragma once

#include "read/activity/schedule.h"

void collection_start(Schedule *schedule, Capability *capability, uint64_t time);
void collection_end(Schedule *schedule, Capability *capability, Range stretch);
void collection_hear_generation(Schedule *schedule, Capability *leader, uint16_t generation);

/* Records the part that is held back, if there is one. */
void collection_settle(Schedule *schedule, Capability *capability);

/* The non-moving collector stops every capability from a thread of its own. */
void collection_end_sync(Schedule *schedule, uint64_t time);
