/* Gives a schedule's stretches of time to the recorder. */
#pragma once

#include "read/activity/collections.h"

/* The nodes of GC or IDLE, and of a frame under GC. */
NodeId ledger_built_in(Schedule *schedule, Slice name);
NodeId ledger_collector(Schedule *schedule, Slice label);

/* The same stack under another root, for --per-thread. */
NodeId ledger_graft(Trie *trie, NodeId root, NodeId node);

static inline uint64_t later(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline Context *context_at(const Schedule *schedule, ContextId id) {
    return &schedule->contexts.all.items[id];
}

static inline uint64_t ledger_length_in_range(const Schedule *schedule, Range stretch) {
    Range range = schedule->recorder.reader->range;
    uint64_t start = later(stretch.start, range.start);
    return later(start, earlier(stretch.end, range.end)) - start;
}

/* Returns how much of the stretch counts. An overflow is left in the log. */
ALWAYS_INLINE uint64_t ledger_record(Schedule *schedule, TrackId track, Range stretch,
                                     NodeId node) {
    uint64_t length = ledger_length_in_range(schedule, stretch);
    NodeId root = recorder_root(&schedule->recorder, track);
    if (length && root != NODE_ROOT)
        node = ledger_graft(&schedule->contexts.profile->trie, root, node);
    if (length)
        recorder_add_stretch(&schedule->recorder, track, stretch, node);
    return length;
}

/* Accounts for the capability's time so far. That ends a collection, but not a thread's turn. */
ALWAYS_INLINE void ledger_advance(Schedule *schedule, Capability *capability, uint64_t time) {
    Range stretch = {capability->since, later(capability->since, time)};
    capability->since = stretch.end;
    if (capability->doing == DOING_GC)
        collection_end(schedule, capability, stretch);
    else if (capability->doing == DOING_THREAD || !schedule->blocked)
        schedule->totals.busy += ledger_record(schedule, capability->track, stretch,
                                               context_at(schedule, capability->context)->node);
    else
        ledger_record(schedule, capability->track, stretch, schedule->idle);
}
