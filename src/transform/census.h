/* Makes the columns and the track of METRIC_LIVE from a profile's heaps. */
#pragma once

#include "model/profile.h"

/* Fills the column with the census that each heap's target chooses. Unless `counts` is NULL, the
 * peak is that of the nodes for which it is true. False if the total overflows. */
bool census_choose(Profile *profile, const bool *counts);

/* Leaves a profile of one run with only the live heap, and makes its first census a run before the
 * chosen one. False if the total overflows. */
bool census_compare_with_first(Profile *profile);

/* A rise of no more than this part of the heap is noise. */
enum { NOTABLE_RISE_DIVISOR = 20 };

typedef struct {
    Range time;
    uint64_t trough, bytes;
    bool is_hidden; /* it is notable, and larger than the rise from the first census to the peak */
} Climb;

/* The largest rise from a trough to a later census, both after the peak. It has no bytes if there
 * is none, or the chosen census is not the peak. */
Climb census_later_climb(const Heap *heap);

/* Gives a profile with one heap its track. Past `most_samples` that keeps the first census, the
 * last, the chosen one, and the largest of each of many equal groups. A census in which the filters
 * left nothing has one sample, of no cost. */
void census_make_track(Profile *profile, size_t most_samples);
