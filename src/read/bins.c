#include "read/bins.h"

#include "base/number.h"

/* With fewer bins the overview would say little, so the limit gives way instead. The size then
 * follows the number of distinct stacks, and still not the length of the run. */
enum { FEWEST_BINS = 128, MOST_BINS = 1 << 13 };

static void join(Bins *bins, uint32_t track, Sample piece) {
    if (!piece.cost)
        return;
    Samples *samples = &bins->profile->tracks.items[track].samples;
    uint64_t hash = hash_pair(hash_pair(piece.start + track, piece.end), piece.node);
    HashProbe probe = hash_probe(&bins->index, hash);
    for (uint32_t place; hash_probe_next(&probe, &place);) {
        Sample *known = place < samples->count ? &samples->items[place] : NULL;
        if (known && known->node == piece.node && known->start == piece.start &&
            known->end == piece.end) {
            known->cost += piece.cost;
            return;
        }
    }
    hash_index_add(&bins->index, hash, (uint32_t)samples->count);
    ARRAY_PUSH(*samples, piece);
    bins->count++;
}

static inline Sample filling_bin(const Bins *bins, uint64_t time, uint64_t cost, NodeId node) {
    uint64_t last = time | (bins->width - 1);
    return (Sample){time & ~(bins->width - 1), last + (last < UINT64_MAX), cost, node};
}

/* A sample that crosses an edge has up to three pieces: in its first bin, in whole bins, and in its
 * last. */
static void split_and_join(Bins *bins, uint32_t track, Sample sample) {
    Sample head = filling_bin(bins, sample.start, sample.cost, sample.node);
    if (sample.end > head.end) {
        uint64_t length = sample.end - sample.start;
        Sample tail = filling_bin(bins, sample.end, 0, sample.node);
        tail.cost = (uint64_t)((Wide)sample.cost * (sample.end - tail.start) / length);
        uint64_t middle = (uint64_t)((Wide)sample.cost * (tail.start - head.end) / length);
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
    const Profile *profile = bins->profile;
    Range extent = {UINT64_MAX, 0};
    for (const Track *track = profile->tracks.items + bins->first;
         track < ARRAY_END(profile->tracks); track++) {
        for (size_t i = 0; is_binned(track) && i < track->samples.count; i++) {
            const Sample *sample = &track->samples.items[i];
            extent.start = sample->start < extent.start ? sample->start : extent.start;
            extent.end = sample->end > extent.end ? sample->end : extent.end;
        }
    }
    return extent.end - extent.start;
}

static void rejoin(Bins *bins, uint64_t width) {
    bins->width = width;
    bins->count = 0;
    hash_index_free(&bins->index);
    for (uint32_t id = bins->first; id < bins->profile->tracks.count; id++) {
        Track *track = &bins->profile->tracks.items[id];
        if (!is_binned(track))
            continue;
        Samples old = track->samples;
        track->samples = (Samples){0};
        for (size_t i = 0; i < old.count; i++)
            split_and_join(bins, id, old.items[i]);
        free(old.items);
    }
}

static void settle(Bins *bins, Tally *tally) {
    join(bins, tally->track, filling_bin(bins, tally->start, tally->cost, tally->node));
    *tally = (Tally){0};
}

static void settle_all(Bins *bins) {
    for (size_t i = 0; bins->width && i < TALLY_COUNT; i++)
        settle(bins, &bins->tallies[i]);
}

static void widen(Bins *bins) {
    settle_all(bins);
    bins->tallies = bins->tallies ? bins->tallies : NEW_ZEROED(Tally, TALLY_COUNT);
    uint64_t duration = measure_duration(bins);
    uint64_t width = bins->width ? 2 * bins->width : 1;
    while (duration / width > MOST_BINS)
        width *= 2;
    for (; bins->count > bins->limit / 4 * 3 && duration / width >= FEWEST_BINS; width *= 2)
        rejoin(bins, width);
    if (bins->count > bins->limit / 4 * 3)
        bins->limit = bins->count / 2 * 3 + 1;
}

void bins_add_slowly(Bins *bins, uint32_t track, Sample sample) {
    if (!bins->width) {
        ARRAY_PUSH(bins->profile->tracks.items[track].samples, sample);
        bins->count++;
    } else if ((sample.start ^ sample.end) >= bins->width) {
        split_and_join(bins, track, sample);
    } else {
        Tally *tally = bins_tally(bins, track, sample.node);
        settle(bins, tally);
        *tally = (Tally){sample.start & ~(bins->width - 1), sample.cost, sample.node, track};
    }
    if (bins->count > bins->limit)
        widen(bins);
}

void bins_finish(Bins *bins) {
    settle_all(bins);
    free(bins->tallies);
    for (size_t i = bins->first; i < bins->profile->tracks.count; i++)
        if (is_binned(&bins->profile->tracks.items[i]))
            bins->profile->tracks.items[i].bin_width = bins->width;
    hash_index_free(&bins->index);
}
