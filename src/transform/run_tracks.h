/* A trend's history as the tracks that an overview draws. */
#pragma once

#include "model/profile.h"

/* Replaces the history with a track for each metric. That of `shown` gets about `most_samples` at
 * most, and the others together half as many. Where a metric has more, the same light stacks of
 * every run are rolled into FRAME_TOO_SMALL, and a notice says so. Each run's total stays exact,
 * and so do the own costs of the leading functions. */
void run_tracks_make(Profile *profile, const Metric *shown, size_t most_samples);
