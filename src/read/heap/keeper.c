#include "read/heap/keeper.h"

#include "read/heap/bands.h"
#include "read/heap/info_tables.h"
#include "read/metrics.h"
#include "transform/census.h"

CensusKeeper keeper_new(Recorder *recorder) {
    return (CensusKeeper){recorder,
                          {.censuses = spool_new(), .target = recorder->reader->census_time}};
}

void keeper_begin(CensusKeeper *keeper, uint64_t time) {
    keeper->time = time;
    keeper->is_wanted = recorder_wants(keeper->recorder, time);
    keeper->bytes = keeper->band_count = keeper->packed.size = 0;
}

void keeper_add_batch(CensusKeeper *keeper, const InternKey *labels, const uint64_t *bytes,
                      size_t count) {
    HeapBandId bands[INTERN_BATCH];
    intern_batch(&keeper->labels, labels, count, bands);
    keeper_give_labels_bands(keeper);
    for (size_t i = 0; i < count; i++)
        keeper_add(keeper, bands[i], bytes[i]);
}

void keeper_end(CensusKeeper *keeper) {
    keeper->has_census |= keeper->bytes > 0;
    if (keeper->band_count) {
        /* A coarse clock can give several censuses one time. */
        uint64_t time = keeper->time < MAX_COST ? keeper->time : MAX_COST;
        time = time > keeper->earliest_next ? time : keeper->earliest_next;
        keeper->earliest_next = time + 1;
        heap_add_census(&keeper->heap, &keeper->packed, keeper->band_count, time, keeper->bytes);
    }
    keeper->is_wanted = false;
    keeper->bytes = keeper->band_count = keeper->packed.size = 0;
}

/* Cost centre stacks need no explaining, since every other metric has them. */
static const char *title_of(Breakdown breakdown) {
    static const char *const titles[BREAKDOWN_COUNT] = {[BY_MODULE] = "Live heap by module",
                                                        [BY_DESCRIPTION] = "Live heap by closure",
                                                        [BY_TYPE] = "Live heap by type",
                                                        [BY_RETAINER] = "Live heap by retainer",
                                                        [BY_BIOGRAPHY] = "Live heap by biography",
                                                        [BY_CLOSURE_TYPE] =
                                                            "Live heap by closure type",
                                                        [BY_INFO_TABLE] = "Live heap by info table",
                                                        [BY_ERA] = "Live heap by era"};
    return titles[breakdown] ? titles[breakdown] : metric_live.title;
}

bool keeper_deliver(CensusKeeper *keeper, Spool *info_tables) {
    Reader *reader = keeper->recorder->reader;
    Profile *profile = reader->profile;
    if (!keeper->has_census)
        return true;
    Metric *live = profile_add_column(profile, &metric_live, 0)->metric;
    live->title = title_of(keeper->heap.breakdown);
    if (keeper->heap.is_selection)
        profile_notice_about(
            profile, live, "Part of the heap: the run's +RTS -h flags select only some closures.");
    if (!keeper->heap.census_count)
        return true;
    if (keeper->heap.breakdown != BY_INFO_TABLE)
        bands_place(profile, &keeper->heap, &keeper->labels);
    else if (!info_tables_resolve(keeper, info_tables))
        return false;
    ARRAY_PUSH(profile->heaps, keeper->heap);
    keeper->heap = (Heap){0};
    census_choose(profile, NULL);
    return spool_check(ARRAY_LAST(profile->heaps).censuses, (Place){reader->input->name, 0},
                       reader->log);
}

void keeper_free(CensusKeeper *keeper) {
    heap_free(&keeper->heap);
    interner_free(&keeper->labels);
    writer_free(&keeper->packed);
}
