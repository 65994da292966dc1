#include "read/threads.h"

#include "base/sort.h"

/* Timers are late by a fraction of an interval all the time, and now and then miss a beat. */
enum { INTERVALS_IN_A_PAUSE = 3 };

/* For a recording in which no thread has two samples. */
enum { DEFAULT_INTERVAL = 1000000 };

uint32_t threads_find(Threads *threads, const char *kind, uint64_t id) {
    uint64_t hash = hash_pair(0, id);
    HashProbe probe = hash_probe(&threads->index, hash);
    for (uint32_t thread; hash_probe_next(&probe, &thread);)
        if (threads->list.items[thread].id == id)
            return thread;
    Profile *profile = threads->reader->profile;
    uint32_t thread = (uint32_t)threads->list.count;
    Slice name = arena_format(&profile->storage, "%s %d", kind, (int32_t)id);
    ARRAY_PUSH(threads->list, (Thread){id, name});
    hash_index_add(&threads->index, hash, thread);
    if (threads->reader->options->wants_order && !threads->is_untimed) {
        profile->timeline.is_timed = true;
        ARRAY_PUSH(profile->timeline.lanes, (Lane){.name = name});
    }
    return thread;
}

NodeId threads_root(Threads *threads, uint32_t thread) {
    if (!threads->reader->options->per_thread)
        return NODE_ROOT;
    return reader_synthetic_child(threads->reader, NODE_ROOT,
                                  threads->list.items[thread].name.data);
}

static void sort_samples(Lane *lane) {
    size_t count = lane->stretches.count;
    Keyed *order = NEW_ARRAY(Keyed, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (Keyed){lane->stretches.items[i].start, i};
    sort_keyed(order, count);
    Stretch *sorted = NEW_ARRAY(Stretch, count);
    for (size_t i = 0; i < count; i++)
        sorted[i] = lane->stretches.items[order[i].id];
    free(lane->stretches.items);
    free(order);
    lane->stretches.items = sorted;
    lane->stretches.capacity = count;
}

static bool is_sorted(const Lane *lane) {
    for (size_t i = 1; i < lane->stretches.count; i++)
        if (lane->stretches.items[i].start < lane->stretches.items[i - 1].start)
            return false;
    return true;
}

static uint64_t median_interval(const Timeline *timeline) {
    ARRAY(Keyed) intervals = {0};
    ARRAY_RESERVE(intervals, 1);
    for (size_t lane = 0; lane < timeline->lanes.count; lane++) {
        const Stretch *samples = timeline->lanes.items[lane].stretches.items;
        for (size_t i = 1; i < timeline->lanes.items[lane].stretches.count; i++)
            if (samples[i].start > samples[i - 1].start)
                ARRAY_PUSH(intervals, (Keyed){samples[i].start - samples[i - 1].start, 0});
    }
    sort_keyed(intervals.items, intervals.count);
    uint64_t median =
        intervals.count ? intervals.items[(intervals.count - 1) / 2].key : DEFAULT_INTERVAL;
    free(intervals.items);
    return median;
}

/* Also joins the neighbours that have the same stack. */
static void widen_lane(Lane *lane, uint64_t interval) {
    Stretch *items = lane->stretches.items;
    size_t kept = 0;
    for (size_t i = 0; i < lane->stretches.count; i++) {
        Stretch sample = items[i];
        bool runs_on = i + 1 < lane->stretches.count &&
                       (items[i + 1].start - sample.start) / INTERVALS_IN_A_PAUSE < interval;
        if (runs_on)
            sample.end = items[i + 1].start;
        else if (__builtin_add_overflow(sample.start, interval, &sample.end))
            sample.end = UINT64_MAX;
        if (kept && items[kept - 1].node == sample.node && items[kept - 1].end == sample.start) {
            items[kept - 1].end = sample.end;
            items[kept - 1].cost += sample.cost;
        } else {
            items[kept++] = sample;
        }
    }
    lane->stretches.count = kept;
}

void threads_widen_samples(Threads *threads, uint64_t interval) {
    Timeline *timeline = &threads->reader->profile->timeline;
    if (!timeline->is_timed)
        return;
    for (size_t lane = 0; lane < timeline->lanes.count; lane++)
        if (!is_sorted(&timeline->lanes.items[lane]))
            sort_samples(&timeline->lanes.items[lane]);
    if (!interval)
        interval = median_interval(timeline);
    for (size_t lane = 0; lane < timeline->lanes.count; lane++)
        widen_lane(&timeline->lanes.items[lane], interval);
}

static void sort_lanes(const Threads *threads, Timeline *timeline) {
    Keyed *order = NEW_ARRAY(Keyed, threads->list.count);
    for (uint32_t i = 0; i < threads->list.count; i++)
        order[i] = (Keyed){threads->list.items[i].id, i};
    sort_keyed(order, threads->list.count);
    Timeline sorted = {.metric = timeline->metric, .is_timed = true};
    for (size_t i = 0; i < threads->list.count; i++)
        ARRAY_PUSH(sorted.lanes, timeline->lanes.items[order[i].id]);
    free(timeline->lanes.items);
    free(order);
    *timeline = sorted;
}

void threads_finish(Threads *threads) {
    Timeline *timeline = &threads->reader->profile->timeline;
    if (timeline->is_timed)
        sort_lanes(threads, timeline);
    free(threads->list.items);
    hash_index_free(&threads->index);
    *threads = (Threads){0};
}
