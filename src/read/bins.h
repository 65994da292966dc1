/* Keeps tracks bounded however long the run. Past a limit, time is cut into bins, and the samples
 * of one stack within one bin become one. The bins double in width as often as it takes. */
#pragma once

#include "model/profile.h"

/* What a stack has cost lately within one bin. Most samples only add to one of these, which is
 * several times as fast as finding their place in a track. */
typedef struct {
    uint64_t start, cost;
    NodeId node;
    uint32_t track;
} Tally;

enum { TALLY_COUNT = 1 << 14, TALLY_TRACK_STRIDE = 1237 };

/* Set the first three members and leave the rest zero. */
typedef struct {
    Profile *profile;
    size_t limit;    /* on the samples of all flows together */
    uint32_t first;  /* of the profile's tracks that it has charge of */
    size_t count;    /* of their samples now */
    uint64_t width;  /* a power of two, or 0 while every sample is kept */
    HashIndex index; /* of each sample's place in its track */
    Tally *tallies;  /* a cache by track and node, once there is a width */
} Bins;

static inline Tally *bins_tally(const Bins *bins, uint32_t track, NodeId node) {
    return &bins->tallies[(track * TALLY_TRACK_STRIDE + node) % TALLY_COUNT];
}

void bins_add_slowly(Bins *bins, uint32_t track, Sample sample);

ALWAYS_INLINE void bins_add(Bins *bins, uint32_t track, Sample sample) {
    if (bins->width) {
        Tally *tally = bins_tally(bins, track, sample.node);
        if (tally->node == sample.node && tally->track == track &&
            ((sample.start - tally->start) | (sample.end - tally->start)) < bins->width) {
            tally->cost += sample.cost;
            return;
        }
    }
    bins_add_slowly(bins, track, sample);
}

/* Tells each track its bins' width. Joined samples are left as wide as their bins. */
void bins_finish(Bins *bins);
