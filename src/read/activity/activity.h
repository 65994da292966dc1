/* What an eventlog says of threads, spans and the collector: the metrics `running` and `blocked`.
 * It looks on while the log is scanned, and then reads the capabilities' blocks a second time. */
#pragma once

#include "read/activity/feeds.h"
#include "read/activity/labels.h"

typedef struct {
    Reader *reader;
    EventScan *scan;
    StepNames names;
    Labels labels;
    Feeds feeds;
    bool has_threads, has_steps;
    /* Without threads, spans nest only if every one closes before the span around it. */
    Steps *open_spans; /* by capability */
    bool spans_overlap;
} Activity;

/* Call it before the scan is opened, and activity_watch after. It must stay in place. */
void activity_open(Activity *activity, Reader *reader, EventScan *scan);
void activity_watch(Activity *activity);
void activity_close(Activity *activity);

/* Takes an event that the scan gives. It ignores those that are not its own. */
void activity_note(Activity *activity, const Event *event);

/* Adds the metrics if they will be shown, once the log's others are finished. */
bool activity_read(Activity *activity);

/* GHC writes three markers for each of its passes, which the stacks already show. */
static inline bool activity_owns_marker(Slice text) {
    return slice_starts_with(text, "GHC:started: ") || slice_starts_with(text, "GHC:finished: ") ||
           slice_starts_with(text, "GHC:allocs:");
}
