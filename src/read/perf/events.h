/* Which of a perf recording's events is drawn. Their periods have different units, so they are
 * never added together. All zeros has seen none. */
#pragma once

#include "base/intern.h"
#include "read/perf/heading.h"
#include "read/reader.h"

typedef struct {
    Interner names; /* of the others */
    Slice chosen;   /* as messages call it */
    Slice first;    /* as its first sample spells it */
    bool has_chosen;
} PerfEvents;

/* Whether the sample is of the event to draw. The first such gives the profile its metric. */
bool perf_events_accept(PerfEvents *events, Reader *reader, const PerfHeading *heading);

/* Tells of the events that were left out. False if that is all of them. */
bool perf_events_report(const PerfEvents *events, Reader *reader);
