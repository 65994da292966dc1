/* Gives each recorded sample of a flow its own stretch of time, so that a chart can draw it. */
#pragma once

#include "model/profile.h"

/* Sorts every track from the `first` on. An instant sample gets the time until the next, unless
 * that is so long that the thread must have paused; `interval` is the time between them, or 0 to
 * take the usual one. The samples of a bin share it out, as far as it lies within the run's
 * `extent`. */
void space_samples(Profile *profile, size_t first, uint64_t interval, Range extent);
