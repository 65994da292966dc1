/* Where the readers of .hp files and of eventlogs put their censuses. */
#pragma once

#include "base/intern.h"
#include "read/recorder.h"

#define CENSUS_ADVICE                                                                              \
    "one is taken every 0.1 s, so a short run needs a period such as `+RTS -i0.001`"
#define PER_THREAD_WARNING "--per-thread does not apply to the heap, which all capabilities share"

typedef struct {
    Recorder *recorder;
    Heap heap;       /* the reader sets its breakdown, and may set the nodes of bands */
    Interner labels; /* by band */
    bool has_census; /* within --start and --end or not */

    /* The census that is being read. */
    Writer packed;
    uint64_t time, bytes;
    size_t band_count;
    bool is_wanted;
    uint64_t earliest_next; /* the time after that of the latest census kept */
} CensusKeeper;

CensusKeeper keeper_new(Recorder *recorder);

/* Forgets any census that was not ended. */
void keeper_begin(CensusKeeper *keeper, uint64_t time);

static inline void keeper_give_labels_bands(CensusKeeper *keeper) {
    while (keeper->heap.bands.count < keeper->labels.keys.count)
        ARRAY_PUSH(keeper->heap.bands, (HeapBand){NODE_NONE});
}

/* Finds the band or makes it, without a node. `kind` keeps apart labels of different kinds. */
static inline HeapBandId keeper_band(CensusKeeper *keeper, Slice label, Slice kind) {
    HeapBandId band = intern(&keeper->labels, label, kind);
    keeper_give_labels_bands(keeper);
    return band;
}

/* Adds up to INTERN_BATCH bands by their labels. The caller has seen that the total fits. */
void keeper_add_batch(CensusKeeper *keeper, const InternKey *labels, const uint64_t *bytes,
                      size_t count);

/* False if the census's total overflows. */
static inline bool keeper_add(CensusKeeper *keeper, HeapBandId band, uint64_t bytes) {
    if (bytes > MAX_COST - keeper->bytes)
        return false;
    if (bytes && keeper->is_wanted) {
        census_pack_band(&keeper->packed, band, bytes);
        keeper->band_count++;
    }
    keeper->bytes += bytes;
    return true;
}

/* One without bytes is no census. */
void keeper_end(CensusKeeper *keeper);

/* Gives the profile its heap and its live column, if there was any census. Bands without a node get
 * that of their label. `info_tables` is as for info_tables_resolve. */
bool keeper_deliver(CensusKeeper *keeper, Spool *info_tables);

void keeper_free(CensusKeeper *keeper);
