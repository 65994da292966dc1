#include "read/spacing.h"

#include "base/number.h"
#include "base/sort.h"

/* Timers are late by a fraction of an interval all the time, and now and then miss a beat. */
enum { INTERVALS_IN_A_PAUSE = 3 };

/* For a recording in which no thread has two samples. */
enum { DEFAULT_INTERVAL = 1000000 };

static bool has_instants(const Track *track) {
    return track->timing == TIMING_INSTANT && !track->bin_width && !track->metric->is_level;
}

static uint64_t median_interval(const Profile *profile, const Metric *metric) {
    ARRAY(Keyed) intervals = {0};
    ARRAY_RESERVE(intervals, 1);
    for (const Track *track = profile->tracks.items; track < ARRAY_END(profile->tracks); track++) {
        const Sample *samples = track->samples.items;
        for (size_t i = 1; track->metric == metric && i < track->samples.count; i++)
            if (samples[i].start > samples[i - 1].start)
                ARRAY_PUSH(intervals, (Keyed){samples[i].start - samples[i - 1].start, 0});
    }
    sort_keyed(intervals.items, intervals.count);
    uint64_t median =
        intervals.count ? intervals.items[(intervals.count - 1) / 2].key : DEFAULT_INTERVAL;
    free(intervals.items);
    return median;
}

static void widen_instants(Samples *samples, uint64_t interval) {
    for (Sample *sample = samples->items; sample < ARRAY_END(*samples); sample++) {
        bool runs_on = sample + 1 < ARRAY_END(*samples) &&
                       (sample[1].start - sample->start) / INTERVALS_IN_A_PAUSE < interval;
        if (runs_on)
            sample->end = sample[1].start;
        else if (__builtin_add_overflow(sample->start, interval, &sample->end))
            sample->end = UINT64_MAX;
    }
}

static void widen_metric(Profile *profile, size_t first, const Metric *metric, uint64_t interval) {
    for (size_t i = first; i < profile->tracks.count; i++) {
        Track *track = &profile->tracks.items[i];
        if (track->metric != metric || !has_instants(track))
            continue;
        interval = interval ? interval : median_interval(profile, metric);
        widen_instants(&track->samples, interval);
    }
}

/* Instant samples fill the room. Stretches keep their lengths if they fit. */
static void share_bin(Sample *samples, size_t count, Range room, Timing timing) {
    uint64_t whole = 0;
    for (size_t i = 0; i < count; i++)
        whole += samples[i].cost;
    uint64_t length = room.end - room.start;
    if (timing == TIMING_SPREAD && whole < length)
        length = whole;
    uint64_t before = 0;
    for (size_t i = 0; whole && i < count; i++) {
        samples[i].start = room.start + (uint64_t)((Wide)before * length / whole);
        before += samples[i].cost;
        samples[i].end = room.start + (uint64_t)((Wide)before * length / whole);
    }
}

/* Within a bin, stacks are put in the order of the tree, so that a chart joins their callers. */
static void order_bins(Samples *samples, const uint32_t *places) {
    Keyed *order = NEW_ARRAY(Keyed, samples->count);
    for (uint32_t i = 0; i < samples->count; i++)
        order[i] = (Keyed){places[samples->items[i].node], i};
    sort_keyed(order, samples->count);
    for (size_t i = 0; i < samples->count; i++)
        order[i].key = samples->items[order[i].id].end;
    sort_keyed(order, samples->count);
    sort_apply(order, samples->items, samples->count, sizeof(Sample));
    free(order);
    SORT_BY_MEMBER(*samples, Sample, start);
}

static void share_bins(Track *track, const uint32_t *places, Range extent) {
    order_bins(&track->samples, places);
    Sample *last = ARRAY_END(track->samples);
    for (Sample *first = track->samples.items, *next = first; first < last; first = next) {
        Range bin = {first->start, first->end};
        while (next < last && next->start == bin.start && next->end == bin.end)
            next++;
        Range room = {bin.start > extent.start ? bin.start : extent.start,
                      bin.end < extent.end ? bin.end : extent.end};
        if (bin.end - bin.start <= track->bin_width)
            share_bin(first, (size_t)(next - first), room, track->timing);
    }
    SORT_BY_MEMBER(track->samples, Sample, start);
}

/* By node: its place in depth-first order. */
static uint32_t *places_in_tree(const Trie *trie) {
    NodeId *order = trie_preorder(trie);
    uint32_t *places = NEW_ARRAY(uint32_t, trie->count);
    for (uint32_t place = 0; place < trie->count; place++)
        places[order[place]] = place;
    free(order);
    return places;
}

void space_samples(Profile *profile, size_t first, uint64_t interval, Range extent) {
    uint32_t *places = NULL;
    for (size_t i = first; i < profile->tracks.count; i++) {
        Track *track = &profile->tracks.items[i];
        if (track->bin_width) {
            places = places ? places : places_in_tree(&profile->trie);
            share_bins(track, places, extent);
        } else {
            SORT_BY_MEMBER(track->samples, Sample, start);
        }
    }
    free(places);
    for (size_t i = 0; i < profile->metrics.count; i++)
        widen_metric(profile, first, profile->metrics.items[i], interval);
}
