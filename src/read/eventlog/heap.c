#include "read/eventlog/heap.h"

#include "base/bytes.h"

enum { BYTES_AT = 1, BAND_AT = 9, BREAKDOWN_AT = 9, SELECTORS_AT = 13, TRUE_TIME_AT = 8 };

enum { SELECTOR_COUNT = 7 };

HeapEvents heap_events_new(Recorder *recorder, CentreStacks *stacks) {
    return (HeapEvents){keeper_new(recorder), stacks, spool_new()};
}

static bool read_settings(HeapEvents *events, Slice payload) {
    if (payload.size < SELECTORS_AT)
        return false;
    Heap *heap = &events->keeper.heap;
    uint32_t breakdown = big_32(payload.data + BREAKDOWN_AT);
    heap->breakdown = breakdown < BREAKDOWN_COUNT ? (Breakdown)breakdown : BY_UNKNOWN;
    Slice selectors = slice_drop(payload, SELECTORS_AT);
    for (int i = 0; i < SELECTOR_COUNT; i++)
        heap->is_selection |= slice_split(&selectors, '\0').size > 0;
    events->is_profiled = true;
    return true;
}

static bool read_stack(HeapEvents *heap, Slice payload) {
    Slice stack;
    if (!centre_stacks_find(payload, BAND_AT, &stack))
        return false;
    HeapBandId id = keeper_band(&heap->keeper, stack, SLICE("stack"));
    HeapBand *band = &heap->keeper.heap.bands.items[id];
    if (band->node == NODE_NONE) {
        band->node = centre_stacks_node(heap->stacks, NODE_ROOT, stack);
        heap->keeper.heap.breakdown = BY_COST_CENTRE;
    }
    return keeper_add(&heap->keeper, id, big_64(payload.data + BYTES_AT));
}

static bool read_label(HeapEvents *heap, Slice payload) {
    if (payload.size <= BAND_AT)
        return false;
    Slice rest = slice_drop(payload, BAND_AT);
    HeapBandId band = keeper_band(&heap->keeper, slice_split(&rest, '\0'), SLICE(""));
    return keeper_add(&heap->keeper, band, big_64(payload.data + BYTES_AT));
}

/* Runtimes before 8.10 do not mark the end of a census, so it lasts until the next begins. */
static bool begin_census(HeapEvents *heap, uint64_t time) {
    keeper_end(&heap->keeper);
    keeper_begin(&heap->keeper, time);
    return true;
}

bool heap_events_read(HeapEvents *heap, const Event *event) {
    Slice payload = event->payload;
    switch (event->tag) {
    case EVENT_HEAP_SAMPLE:
        return read_stack(heap, payload);
    case EVENT_LABELLED_HEAP_SAMPLE:
        return read_label(heap, payload);
    case EVENT_CENSUS_BEGIN:
        return begin_census(heap, event->time);
    case EVENT_LATE_CENSUS_BEGIN:
        return payload.size >= TRUE_TIME_AT + sizeof(uint64_t) &&
               begin_census(heap, big_64(payload.data + TRUE_TIME_AT));
    case EVENT_CENSUS_END:
        keeper_end(&heap->keeper);
        return true;
    case EVENT_INFO_TABLE:
        if (payload.size >= sizeof(uint64_t))
            spool_add(heap->info_tables, payload);
        return true;
    default:
        return read_settings(heap, payload);
    }
}

bool heap_events_deliver(HeapEvents *heap, const EventScan *scan) {
    if (!scan->stops_early)
        keeper_end(&heap->keeper);
    return keeper_deliver(&heap->keeper, heap->info_tables);
}

void heap_events_free(HeapEvents *heap) {
    keeper_free(&heap->keeper);
    spool_release(heap->info_tables);
}
