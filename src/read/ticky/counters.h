/* Ticky counters, from text or an eventlog, as stacks of module, binding and local closure. */
#pragma once

#include "base/intern.h"
#include "read/reader.h"

typedef struct {
    uint64_t entries, bytes;
} TickyCost;

typedef struct {
    FrameId frame;
    uint32_t enclosing; /* an id among the uniques, or INTERN_ABSENT */
    TickyCost cost;
    NodeId node; /* NODE_ROOT until it is placed */
} Counter;

/* Set `reader` and leave the rest zero. */
typedef struct {
    Reader *reader;
    ARRAY(Counter) items;
    Interner uniques;        /* with their modules */
    ARRAY(uint32_t) bearers; /* by unique: its counter, or INTERN_ABSENT */
} Counters;

/* Takes a name such as "go{v s1F5} (Main) (fun) in r1F2". False if it is no such name. */
bool counters_add(Counters *counters, Slice name, TickyCost cost);

/* Gives the profile its columns. False, with an error, if they are too deep or too large. */
bool counters_place(Counters *counters);

void counters_free(Counters *counters);
