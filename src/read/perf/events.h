/* A perf recording's events. Their periods have different units, so each is a metric of its own.
 * All zeros has seen none. */
#pragma once

#include "base/intern.h"
#include "read/perf/heading.h"
#include "read/reader.h"

typedef struct {
    Interner spellings;
    ARRAY(Column *) columns; /* by spelling; NULL for an event that is left out */
    uint32_t latest;         /* the spelling of the latest sample */
} PerfEvents;

/* The column of the sample's event, or NULL if there are too many events to keep this one. */
Column *perf_events_column(PerfEvents *events, Reader *reader, const PerfHeading *heading);

/* Says which event is shown, if the user might have meant another. False if there are none. */
bool perf_events_report(Reader *reader);

void perf_events_free(PerfEvents *events);
