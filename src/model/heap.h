/* A heap: every census of one recording, packed. The column and the track of METRIC_LIVE are made
 * from it, so they are exact after any filter, in bounded memory. */
#pragma once

#include "base/spool.h"
#include "base/varint.h"
#include "base/writer.h"
#include "model/column.h"

/* What the bands are, by GHC's numbers. */
typedef enum {
    BY_UNKNOWN,
    BY_COST_CENTRE,
    BY_MODULE,
    BY_DESCRIPTION,
    BY_TYPE,
    BY_RETAINER,
    BY_BIOGRAPHY,
    BY_CLOSURE_TYPE,
    BY_INFO_TABLE,
    BY_ERA,
    BREAKDOWN_COUNT
} Breakdown;

/* By breakdown: the letter of its flag, as in +RTS -hc. */
#define BREAKDOWN_LETTERS "?cmdyrbTie"

typedef uint32_t HeapBandId;

typedef struct {
    NodeId node;         /* NODE_NONE once a filter has dropped it */
    uint32_t row_number; /* of its stack in the same run's report, or 0 */
    bool is_thunk;
} HeapBand;

/* In `target`: the largest census, whenever it was. */
#define AT_PEAK (UINT64_MAX - 1)

typedef struct {
    Spool *censuses; /* in order of time, and no two at the same one */
    uint64_t census_count;
    uint64_t last;         /* the last one's offset in the spool */
    uint64_t sample_count; /* the bands of all censuses */
    size_t widest;         /* the most bands in a census */
    ARRAY(HeapBand) bands; /* by id */
    Breakdown breakdown;
    bool is_selection; /* the recording covers only part of the heap */
    uint64_t stamp;    /* of a .hp file that is not joined, as in transform/join.h; or 0 */
    RunId run;
    uint64_t target;             /* the time that the shown census is to be nearest to */
    uint64_t chosen;             /* that census's offset in the spool */
    bool is_compared_with_first; /* the run before is its own first census */
} Heap;

typedef struct {
    uint64_t time;
    uint64_t bytes;  /* before any filter */
    uint64_t offset; /* in the spool */
    uint64_t next_offset;
    Slice packed; /* the bands that are yet to be taken; valid until another census is read */
} Census;

/* A census is packed as its bands, and then its time and bytes. */
static inline void census_pack_band(Writer *packed, HeapBandId band, uint64_t bytes) {
    char *at = writer_reserve(packed, (size_t)2 * VARINT_MOST_BYTES);
    size_t size = varint_put(at, band);
    packed->size += size + varint_put(at + size, bytes);
}

void heap_add_census(Heap *heap, Writer *packed, size_t band_count, uint64_t time, uint64_t bytes);

/* Moves to the next census, or to the first from one that is all zeros. */
bool heap_next_census(const Heap *heap, Census *census);

/* It is empty if the spool has failed. */
Census heap_census_at(const Heap *heap, uint64_t offset);

/* Takes the next band that no filter has dropped. NULL after the last. */
static inline const HeapBand *census_next_band(Census *census, const Heap *heap, uint64_t *bytes) {
    while (census->packed.size) {
        const char *at = census->packed.data;
        const HeapBand *band = &heap->bands.items[varint_take(&at)];
        *bytes = varint_take(&at);
        census->packed = slice_between(at, slice_end(census->packed));
        if (band->node != NODE_NONE)
            return band;
    }
    return NULL;
}

/* The same censuses on other nodes. */
Heap heap_mapped(const Heap *heap, const NodeId *nodes);

void heap_free(Heap *heap);
