#include "read/eventlog/heap.h"

#include "io/bytes.h"
#include "read/metrics.h"

enum { BYTES_AT = 1, DEPTH_AT = 9 };

/* Older runtimes do not mark the end of a census, so it lasts until the next begins. */
static void next_census(HeapEvents *heap, uint64_t time) {
    heap->census_count += heap->census.bytes > 0;
    if (heap->census.bytes > heap->largest.bytes) {
        Census smaller = heap->largest;
        heap->largest = heap->census;
        heap->census = smaller;
    }
    heap->census.time = time;
    heap->census.bytes = heap->census.bands.count = 0;
}

static bool read_band(HeapEvents *heap, Slice payload) {
    Slice stack;
    if (!centre_stacks_find(payload, DEPTH_AT, &stack))
        return false;
    uint64_t bytes = big_64(payload.data + BYTES_AT);
    if (bytes > MAX_COST - heap->census.bytes)
        return false;
    heap->has_samples = true;
    if (recorder_wants(heap->recorder, heap->census.time)) {
        heap->census.bytes += bytes;
        ARRAY_PUSH(
            heap->census.bands,
            (Sample){.cost = bytes, .node = centre_stacks_node(heap->stacks, NODE_ROOT, stack)});
    }
    return true;
}

bool heap_events_read(HeapEvents *heap, const Event *event) {
    if (event->tag == EVENT_HEAP_SAMPLE)
        return read_band(heap, event->payload);
    next_census(heap, event->time);
    return true;
}

static void add_largest(const HeapEvents *heap) {
    Profile *profile = heap->recorder->reader->profile;
    Column *live = profile_add_column(profile, &metric_live, 0);
    for (size_t i = 0; i < heap->largest.bands.count; i++)
        column_add(live, heap->largest.bands.items[i].node, heap->largest.bands.items[i].cost);
    live->moment = heap->largest.time;
    Numeral time = number_duration((double)heap->largest.time);
    if (heap->census_count == 1)
        profile_notice_about(profile, live->metric, "Live heap is the only census, taken at %s.",
                             time.text);
    else if (heap->census_count)
        profile_notice_about(profile, live->metric,
                             "Live heap is the largest of %s censuses, taken at %s.",
                             number_grouped(heap->census_count, 0).text, time.text);
}

void heap_events_finish(HeapEvents *heap) {
    next_census(heap, 0);
    if (heap->has_samples)
        add_largest(heap);
    free(heap->census.bands.items);
    free(heap->largest.bands.items);
    *heap = (HeapEvents){0};
}
