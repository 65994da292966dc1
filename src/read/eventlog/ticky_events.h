/* An eventlog's ticky counters, from `+RTS -lT`. Their names come at the end of the log. */
#pragma once

#include "read/eventlog/scan.h"
#include "read/recorder.h"
#include "read/ticky/counters.h"

typedef struct {
    TickyCost cost; /* within the range */
    Slice name;     /* empty until it is defined */
} TickyTally;

/* Set `recorder` and leave the rest zero. */
typedef struct {
    Recorder *recorder;
    Interner ids;
    ARRAY(TickyTally) tallies; /* by id */
    Arena storage;
    bool has_samples;
    uint64_t last_sample; /* its time */
    uint64_t end;         /* of the run, when the names were written; 0 if they were not */
} TickyEvents;

/* Takes EVENT_TICKY_COUNTER and EVENT_TICKY_SAMPLE. False if the event is malformed. */
bool ticky_events_read(TickyEvents *ticky, const Event *event);

/* Gives the profile its allocation and entries, if there were samples. */
bool ticky_events_place(const TickyEvents *ticky);

void ticky_events_free(TickyEvents *ticky);
