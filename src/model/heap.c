#include "model/heap.h"

typedef struct {
    uint64_t time, bytes;
} Trailer;

_Static_assert(sizeof(Trailer) >= VARINT_MOST_BYTES, "the last band is unpacked in place");

void heap_add_census(Heap *heap, Writer *packed, size_t band_count, uint64_t time, uint64_t bytes) {
    Trailer trailer = {time, bytes};
    write_slice(packed, (Slice){(const char *)&trailer, sizeof trailer});
    heap->last = spool_add(heap->censuses, writer_contents(packed));
    heap->sample_count += band_count;
    heap->widest = band_count > heap->widest ? band_count : heap->widest;
    heap->census_count++;
}

bool heap_next_census(const Heap *heap, Census *census) {
    uint64_t next = census->next_offset;
    Slice record;
    if (!spool_next(heap->censuses, &next, &record))
        return false;
    Trailer trailer;
    record.size -= sizeof trailer;
    memcpy(&trailer, slice_end(record), sizeof trailer);
    *census = (Census){trailer.time, trailer.bytes, census->next_offset, next, record};
    return true;
}

Census heap_census_at(const Heap *heap, uint64_t offset) {
    Census census = {.next_offset = offset};
    heap_next_census(heap, &census);
    return census;
}

Heap heap_mapped(const Heap *heap, const NodeId *nodes) {
    Heap mapped = *heap;
    mapped.censuses = spool_share(heap->censuses);
    memset(&mapped.bands, 0, sizeof mapped.bands);
    for (size_t i = 0; i < heap->bands.count; i++) {
        HeapBand band = heap->bands.items[i];
        band.node = band.node == NODE_NONE ? NODE_NONE : nodes[band.node];
        ARRAY_PUSH(mapped.bands, band);
    }
    return mapped;
}

void heap_free(Heap *heap) {
    spool_release(heap->censuses);
    free(heap->bands.items);
    *heap = (Heap){0};
}
