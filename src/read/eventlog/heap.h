/* An eventlog's heap censuses, from `+RTS -l` with any of the -h flags. */
#pragma once

#include "read/eventlog/scan.h"
#include "read/eventlog/stacks.h"
#include "read/heap/keeper.h"

#define HEAP_EVENTS                                                                                \
    EVENT_HEAP_PROFILE_BEGIN, EVENT_CENSUS_BEGIN, EVENT_HEAP_SAMPLE, EVENT_LABELLED_HEAP_SAMPLE,   \
        EVENT_CENSUS_END, EVENT_LATE_CENSUS_BEGIN, EVENT_INFO_TABLE

static inline bool heap_events_take(EventTag tag) {
    static const EventTag tags[] = {HEAP_EVENTS};
    for (size_t i = 0; i < COUNT_OF(tags); i++)
        if (tag == tags[i])
            return true;
    return false;
}

typedef struct {
    CensusKeeper keeper;
    CentreStacks *stacks;
    Spool *info_tables; /* there can be millions, of which few are in any census */
    bool is_profiled;   /* the run had an -h flag */
} HeapEvents;

HeapEvents heap_events_new(Recorder *recorder, CentreStacks *stacks);

/* Takes any of HEAP_EVENTS. False if the event is malformed. */
bool heap_events_read(HeapEvents *heap, const Event *event);

/* Gives the profile its heap, if the log has any census. */
bool heap_events_deliver(HeapEvents *heap, const EventScan *scan);

void heap_events_free(HeapEvents *heap);
