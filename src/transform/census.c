#include "transform/census.h"

/* As many as a picture has pixels for, twice over. */
enum { MOST_CENSUSES = 2400 };

/* Unless `counts` is NULL, only of the nodes for which it is true. */
static uint64_t sum_bands(Census census, const Heap *heap, const bool *counts) {
    uint64_t sum = 0;
    uint64_t bytes = 0;
    for (const HeapBand *band; (band = census_next_band(&census, heap, &bytes));)
        sum += !counts || counts[band->node] ? bytes : 0;
    return sum;
}

/* Lower is better. */
static uint64_t distance_from_target(const Census *census, const Heap *heap, const bool *counts) {
    if (heap->target == AT_PEAK)
        return MAX_COST - (counts ? sum_bands(*census, heap, counts) : census->bytes);
    return census->time > heap->target ? census->time - heap->target : heap->target - census->time;
}

static uint64_t find_target(const Heap *heap, const bool *counts) {
    uint64_t offset = 0;
    uint64_t least = UINT64_MAX;
    for (Census census = {0}; heap_next_census(heap, &census);) {
        uint64_t distance = distance_from_target(&census, heap, counts);
        if (distance < least) {
            least = distance;
            offset = census.offset;
        }
    }
    return offset;
}

static bool add_census(Column *column, const Heap *heap, uint64_t offset) {
    Census census = heap_census_at(heap, offset);
    column->moment = census.time;
    uint64_t bytes = 0;
    for (const HeapBand *band; (band = census_next_band(&census, heap, &bytes));)
        if (!column_add(column, band->node, bytes))
            return false;
    return true;
}

bool census_choose(Profile *profile, const bool *counts) {
    Column *column = profile_column(profile, METRIC_LIVE, 0);
    column_clear(column);
    for (Heap *heap = profile->heaps.items; heap < ARRAY_END(profile->heaps); heap++) {
        heap->chosen = find_target(heap, counts);
        if (!add_census(column, heap, heap->chosen))
            return false;
    }
    return true;
}

bool census_compare_with_first(Profile *profile) {
    Column *chosen = profile_column(profile, METRIC_LIVE, 0);
    for (size_t i = profile->metrics.count; i--;)
        if (profile->metrics.items[i] != chosen->metric)
            profile_remove_metric(profile, profile->metrics.items[i]);
    ARRAY_PUSH(profile->runs, SLICE(""));
    chosen->run = 1;
    Column *first = profile_add_column(profile, chosen->metric, 0);
    for (Heap *heap = profile->heaps.items; heap < ARRAY_END(profile->heaps); heap++) {
        heap->run = chosen->run;
        heap->is_compared_with_first = true;
        if (!add_census(first, heap, 0))
            return false;
    }
    return true;
}

typedef struct {
    const Heap *heap;
    Samples samples;
    size_t census_count;
    size_t *sample_of_node; /* one more than the position of its latest */
} TrackMaker;

static void add_samples(TrackMaker *maker, uint64_t offset) {
    Census census = heap_census_at(maker->heap, offset);
    size_t first = maker->samples.count;
    if (first && ARRAY_LAST(maker->samples).start == census.time)
        return;
    maker->census_count++;
    uint64_t bytes = 0;
    for (const HeapBand *band; (band = census_next_band(&census, maker->heap, &bytes));) {
        size_t *latest = &maker->sample_of_node[band->node];
        if (*latest <= first) {
            ARRAY_PUSH(maker->samples, (Sample){census.time, census.time, 0, band->node});
            *latest = maker->samples.count;
        }
        maker->samples.items[*latest - 1].cost += bytes;
    }
    if (maker->samples.count == first)
        ARRAY_PUSH(maker->samples, (Sample){census.time, census.time, 0, NODE_ROOT});
}

static bool is_filtered(const Heap *heap) {
    for (size_t i = 0; i < heap->bands.count; i++)
        if (heap->bands.items[i].node == NODE_NONE)
            return true;
    return false;
}

Climb census_later_climb(const Heap *heap) {
    if (heap->target != AT_PEAK)
        return (Climb){0};
    bool needs_sums = is_filtered(heap);
    uint64_t first = sum_bands(heap_census_at(heap, 0), heap, NULL);
    uint64_t chosen = sum_bands(heap_census_at(heap, heap->chosen), heap, NULL);
    Reading trough = {.value = UINT64_MAX};
    Climb climb = {0};
    for (Census census = heap_census_at(heap, heap->chosen); heap_next_census(heap, &census);) {
        uint64_t bytes = needs_sums ? sum_bands(census, heap, NULL) : census.bytes;
        if (bytes < trough.value)
            trough = (Reading){.time = census.time, .value = bytes};
        if (bytes - trough.value > climb.bytes)
            climb = (Climb){{trough.time, census.time}, trough.value, bytes - trough.value};
    }
    climb.is_hidden = first + climb.bytes > chosen && climb.bytes > chosen / NOTABLE_RISE_DIVISOR;
    return climb;
}

/* The offsets of the largest census in each group, in a new array. */
static uint64_t *find_peaks(const Heap *heap, size_t group_count) {
    uint64_t *offsets = NEW_ZEROED(uint64_t, group_count);
    bool needs_sums = group_count < heap->census_count && is_filtered(heap);
    uint64_t most = 0;
    size_t latest_group = SIZE_MAX;
    Census census = {0};
    for (uint64_t i = 0; heap_next_census(heap, &census); i++) {
        size_t group = i * group_count / heap->census_count;
        uint64_t bytes = needs_sums ? sum_bands(census, heap, NULL) : census.bytes;
        if (group != latest_group || bytes > most) {
            offsets[group] = census.offset;
            most = bytes;
        }
        latest_group = group;
    }
    return offsets;
}

static size_t count_groups(const Heap *heap, size_t most_samples) {
    size_t count = heap->sample_count <= most_samples ? SIZE_MAX : most_samples / heap->widest;
    count = count < MOST_CENSUSES ? count : MOST_CENSUSES;
    count = count < heap->census_count ? count : heap->census_count;
    return count ? count : 1;
}

void census_make_track(Profile *profile, size_t most_samples) {
    const Heap *heap = &profile->heaps.items[0];
    TrackMaker maker = {heap, .sample_of_node = NEW_ZEROED(size_t, profile->trie.count)};
    size_t group_count = count_groups(heap, most_samples);
    uint64_t *peaks = find_peaks(heap, group_count);
    add_samples(&maker, 0);
    for (size_t i = 0; i <= group_count; i++) {
        uint64_t next = i < group_count ? peaks[i] : heap->last;
        if (heap->chosen < next && (i == 0 || heap->chosen > peaks[i - 1]))
            add_samples(&maker, heap->chosen);
        add_samples(&maker, next);
    }
    const Metric *live = profile_metric(profile, METRIC_LIVE);
    if (maker.census_count < heap->census_count)
        profile_notice_about(profile, live, "The overview keeps %s of %s censuses, with the peaks.",
                             number_grouped(maker.census_count, 0).text,
                             number_grouped(heap->census_count, 0).text);
    ARRAY_PUSH(profile->tracks, (Track){SLICE(""), live, TIMING_INSTANT, maker.samples});
    free(peaks);
    free(maker.sample_of_node);
}
