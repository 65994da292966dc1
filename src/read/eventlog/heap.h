/* An eventlog's heap censuses by cost centre stack, from `+RTS -hc -l`. */
#pragma once

#include "read/eventlog/scan.h"
#include "read/eventlog/stacks.h"
#include "read/recorder.h"

typedef struct {
    uint64_t time, bytes;
    Samples bands;
} Census;

/* Set the first two members and leave the rest zero. */
typedef struct {
    Recorder *recorder;
    CentreStacks *stacks;
    Census census, largest;
    uint64_t census_count; /* within the range */
    bool has_samples;
} HeapEvents;

/* Takes EVENT_CENSUS_BEGIN and EVENT_HEAP_SAMPLE. False if the event is malformed. */
bool heap_events_read(HeapEvents *heap, const Event *event);

/* Makes the largest census the profile's live heap, and frees the rest. */
void heap_events_finish(HeapEvents *heap);
