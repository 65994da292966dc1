/* Follows the steps in order of time, and records where each capability's time went and how long
 * each thread waited. */
#pragma once

#include "read/activity/feeds.h"
#include "read/activity/labels.h"
#include "read/activity/threads.h"
#include "read/recorder.h"

typedef enum { DOING_NOTHING, DOING_THREAD, DOING_GC } Doing;

typedef struct {
    TrackId track;
    Doing doing;
    uint64_t since;    /* its time up to here is accounted for */
    bool has_stepped;  /* it has run or collected */
    uint32_t thread;   /* the latest to run */
    ContextId context; /* that thread's; in a log without threads, the capability's own */

    /* One capability tells which generation it was, at about the time that all of them finish. */
    Range collection;  /* the latest that has ended here */
    NodeId generation; /* of the one under way, or the node of GC itself while that is unknown */
    bool is_leader;    /* it told that before its own collection had ended */
    bool is_unsettled; /* `collection` is not recorded yet */
    bool is_listening; /* it is among the schedule's listeners */
} Capability;

/* Nanoseconds within the reader's range, for the findings. */
typedef struct {
    uint64_t elapsed;
    uint64_t busy, collecting;      /* summed over capabilities */
    uint64_t paused, longest_pause; /* as the capability that led each collection saw it */
} Totals;

typedef struct {
    Recorder recorder;
    const Labels *labels;
    Contexts contexts;
    Threads threads;
    ARRAY(Capability) capabilities; /* by feed, so the first is unused */
    ARRAY(uint32_t) listeners;      /* those that wait to hear which generation it was */
    Column *running, *blocked;      /* the second is NULL if the log has no threads */
    TrackId waits;
    NodeId idle, collector;
    uint64_t sync_start;
    bool has_collections;
    Totals totals;
} Schedule;

/* The recorder is the caller's to set first, and to finish. */
void schedule_open(Schedule *schedule, const Feeds *feeds, const Labels *labels, bool has_threads);
void schedule_free(Schedule *schedule);

/* Follows all steps. A log that `stops_early` says nothing of a capability after its last step. */
void schedule_follow(Schedule *schedule, Feeds *feeds, bool stops_early);
