/* Keeps tracks bounded however long the run. Past a limit, time is cut into bins, and the samples
 * of one stack within one bin become one. The bins double in width as often as it takes. */
#pragma once

#include "model/profile.h"

/* Set the first two members and leave the rest zero. */
typedef struct {
    Profile *profile;
    size_t limit;    /* on the samples of all flows together */
    size_t count;    /* of those now */
    uint64_t width;  /* a power of two, or 0 while every sample is kept */
    HashIndex index; /* of each sample's place in its track */
} Bins;

void bins_join(Bins *bins, uint32_t track, Sample sample);
void bins_widen(Bins *bins);

static inline void bins_add(Bins *bins, uint32_t track, Sample sample) {
    if (bins->width) {
        bins_join(bins, track, sample);
    } else {
        ARRAY_PUSH(bins->profile->tracks.items[track].samples, sample);
        bins->count++;
    }
    if (bins->count > bins->limit)
        bins_widen(bins);
}

/* Tells each track its bins' width. Joined samples are left as wide as their bins. */
void bins_finish(Bins *bins);
