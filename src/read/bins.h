/* Keeps tracks bounded however long the run. Past a limit, time is cut into bins, and the samples
 * of one stack within one bin become one. The bins double in width as often as it takes. Before
 * they grow too few, the tracks of each metric are pooled into one. */
#pragma once

#include "model/profile.h"

/* Set the first four members and leave the rest zero. */
typedef struct {
    Profile *profile;
    size_t limit;       /* on the samples of all flows together */
    uint32_t first;     /* of the profile's tracks that it has charge of */
    bool keeps_threads; /* tracks are never pooled */

    size_t count;   /* of their samples now */
    uint64_t width; /* 2 to the power of `shift`, or 0 while every sample is kept */
    unsigned shift;
    bool is_pooled;
    ARRAY(uint32_t) homes; /* by track, once there is a width: the track that takes its samples */
    /* Where in its track a joined sample may be. One that is forgotten only costs a second sample
     * for its bin, and this is ten times as fast as a hash table of them all. */
    uint32_t *recent;
} Bins;

enum { RECENT_SAMPLES = 1 << 16 };

/* A track's nodes in one bin lie side by side, so they cannot displace each other. */
static inline uint32_t *bins_recent(const Bins *bins, uint32_t track, Sample piece) {
    uint64_t place = track * UINT64_C(40503) + (piece.start >> bins->shift) * 4099 +
                     (piece.end >> bins->shift) * 14479 + piece.node;
    return &bins->recent[place % RECENT_SAMPLES];
}

/* False if no sample with the piece's bins and stack is known. */
ALWAYS_INLINE bool bins_join_recent(const Bins *bins, uint32_t track, Sample piece) {
    const Samples *samples = &bins->profile->tracks.items[track].samples;
    uint32_t place = *bins_recent(bins, track, piece);
    if (place >= samples->count)
        return false;
    Sample *known = &samples->items[place];
    if (known->node != piece.node || known->start != piece.start || known->end != piece.end)
        return false;
    known->cost += piece.cost;
    return true;
}

void bins_add_slowly(Bins *bins, uint32_t track, uint64_t start, uint64_t end, uint64_t cost,
                     NodeId node);

ALWAYS_INLINE void bins_add(Bins *bins, uint32_t track, Sample sample) {
    if (track < bins->homes.count) {
        uint64_t start = sample.start & -bins->width;
        Sample piece = {start, start + bins->width, sample.cost, sample.node};
        if (sample.end <= piece.end && bins_join_recent(bins, bins->homes.items[track], piece))
            return;
    }
    bins_add_slowly(bins, track, sample.start, sample.end, sample.cost, sample.node);
}

/* Tells each track its bins' width. Joined samples are left as wide as their bins. */
void bins_finish(Bins *bins);
