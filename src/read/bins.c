#include "read/bins.h"

#include "base/number.h"
#include "base/sort.h"

/* With few bins the overview would say little, so threads are pooled first, and in the end the
 * limit gives way. The size then follows the number of distinct stacks, and still not the length of
 * the run. */
enum { FEWEST_BINS = 24, AMPLE_BINS = 64, MOST_BINS = 1 << 13 };

ALWAYS_INLINE void join(Bins *bins, uint32_t track, Sample piece) {
    if (!piece.cost || bins_join_recent(bins, track, piece))
        return;
    Samples *samples = &bins->profile->tracks.items[track].samples;
    *bins_recent(bins, track, piece) = (uint32_t)samples->count;
    ARRAY_PUSH(*samples, piece);
    bins->count++;
}

static inline Sample filling_bin(const Bins *bins, uint64_t time, uint64_t cost, NodeId node) {
    uint64_t last = time | (bins->width - 1);
    return (Sample){time & ~(bins->width - 1), last + (last < UINT64_MAX), cost, node};
}

static inline uint64_t cost_of_part(Sample sample, uint64_t part) {
    uint64_t length = sample.end - sample.start;
    return sample.cost == length ? part : (uint64_t)((Wide)sample.cost * part / length);
}

/* A sample that crosses an edge has up to three pieces: in its first bin, in whole bins, and in its
 * last. */
ALWAYS_INLINE void split_and_join(Bins *bins, uint32_t track, Sample sample) {
    Sample head = filling_bin(bins, sample.start, sample.cost, sample.node);
    if (sample.end > head.end) {
        Sample tail = filling_bin(bins, sample.end, 0, sample.node);
        tail.cost = cost_of_part(sample, sample.end - tail.start);
        uint64_t middle = cost_of_part(sample, tail.start - head.end);
        head.cost -= middle + tail.cost;
        join(bins, track, (Sample){head.end, tail.start, middle, sample.node});
        join(bins, track, tail);
    }
    join(bins, track, head);
}

static bool is_binned(const Track *track) {
    return track->timing != TIMING_NONE && !track->metric->is_level;
}

static uint64_t measure_duration(const Bins *bins) {
    Range extent = {UINT64_MAX, 0};
    for (size_t id = bins->first; id < bins->profile->tracks.count; id++) {
        const Track *track = &bins->profile->tracks.items[id];
        for (size_t i = 0; is_binned(track) && i < track->samples.count; i++) {
            const Sample *sample = &track->samples.items[i];
            extent.start = sample->start < extent.start ? sample->start : extent.start;
            extent.end = sample->end > extent.end ? sample->end : extent.end;
        }
    }
    return extent.end - extent.start;
}

/* A pool is its metric's first track. */
static void find_homes(Bins *bins) {
    Track *tracks = bins->profile->tracks.items;
    for (uint32_t id = (uint32_t)bins->homes.count; id < bins->profile->tracks.count; id++) {
        uint32_t home =
            bins->is_pooled && id >= bins->first && is_binned(&tracks[id]) ? bins->first : id;
        while (tracks[home].metric != tracks[id].metric)
            home++;
        if (home != id)
            tracks[home].name = SLICE("");
        ARRAY_PUSH(bins->homes, home);
    }
}

/* Samples are joined in place for as long as their pieces cannot overtake them. */
static void rejoin_track(Bins *bins, uint32_t id) {
    enum { MOST_PIECES = 3 };
    Samples *samples = &bins->profile->tracks.items[id].samples;
    size_t count = samples->count;
    size_t next = 0;
    for (samples->count = 0; next < count; next++) {
        Sample sample = samples->items[next];
        bool is_whole = sample.end <= filling_bin(bins, sample.start, 0, 0).end;
        if (!is_whole && samples->count + MOST_PIECES > next + 1)
            break;
        split_and_join(bins, id, sample);
    }
    Samples rest = {0};
    for (; next < count; next++)
        ARRAY_PUSH(rest, samples->items[next]);
    for (size_t i = 0; i < rest.count; i++)
        split_and_join(bins, id, rest.items[i]);
    free(rest.items);
}

static void rejoin(Bins *bins, unsigned shift) {
    bins->shift = shift;
    bins->width = UINT64_C(1) << shift;
    bins->count = 0;
    bins->recent = bins->recent ? bins->recent : NEW_ZEROED(uint32_t, RECENT_SAMPLES);
    for (uint32_t id = bins->first; id < bins->profile->tracks.count; id++)
        if (is_binned(&bins->profile->tracks.items[id]))
            rejoin_track(bins, id);
    find_homes(bins);
}

static void pool(Bins *bins) {
    Track *tracks = bins->profile->tracks.items;
    bins->is_pooled = true;
    bins->homes.count = 0;
    find_homes(bins);
    for (uint32_t id = bins->first; id < bins->homes.count; id++) {
        Samples *own = &tracks[id].samples;
        Samples *pooled = &tracks[bins->homes.items[id]].samples;
        if (own == pooled)
            continue;
        for (size_t i = 0; i < own->count; i++)
            ARRAY_PUSH(*pooled, own->items[i]);
        free(own->items);
        *own = (Samples){0};
    }
    for (uint32_t id = bins->first; id < bins->homes.count; id++)
        SORT_BY_MEMBER(tracks[id].samples, Sample, start);
    rejoin(bins, bins->shift);
}

static bool is_crowded(const Bins *bins) {
    return bins->count > bins->limit / 4 * 3;
}

static void widen_while_crowded(Bins *bins, uint64_t duration, uint64_t fewest) {
    unsigned shift = bins->width ? bins->shift + 1 : 0;
    while (duration >> shift > MOST_BINS)
        shift++;
    for (; is_crowded(bins) && duration >> shift >= fewest; shift++)
        rejoin(bins, shift);
}

static void make_room(Bins *bins) {
    uint64_t duration = measure_duration(bins);
    widen_while_crowded(bins, duration, AMPLE_BINS);
    if (is_crowded(bins) && bins->width && !bins->keeps_threads) {
        if (!bins->is_pooled)
            pool(bins);
        widen_while_crowded(bins, duration, FEWEST_BINS);
    }
    if (is_crowded(bins) && bins->width) /* for the samples that were forgotten */
        rejoin(bins, bins->shift);
    if (is_crowded(bins))
        bins->limit = bins->count / 2 * 3 + 1;
}

void bins_add_slowly(Bins *bins, uint32_t track, uint64_t start, uint64_t end, uint64_t cost,
                     NodeId node) {
    Sample sample = {start, end, cost, node};
    if (bins->width) {
        if (track >= bins->homes.count)
            find_homes(bins);
        split_and_join(bins, bins->homes.items[track], sample);
    } else {
        ARRAY_PUSH(bins->profile->tracks.items[track].samples, sample);
        bins->count++;
    }
    if (bins->count > bins->limit)
        make_room(bins);
}

void bins_finish(Bins *bins) {
    for (size_t i = bins->first; i < bins->profile->tracks.count; i++)
        if (is_binned(&bins->profile->tracks.items[i]))
            bins->profile->tracks.items[i].bin_width = bins->width;
    free(bins->homes.items);
    free(bins->recent);
}
