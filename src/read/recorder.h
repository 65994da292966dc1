/* Where every reader with timestamps puts its costs. This alone decides what --start and --end
 * keep, adds that to the columns, and makes the tracks if the output wants them. */
#pragma once

#include "read/bins.h"
#include "read/reader.h"

/* An index into the profile's tracks, until the recorder is finished. */
typedef uint32_t TrackId;

/* A thread or a capability. */
typedef struct {
    const char *kind; /* with the low half of the id, it gives the name: "thread 12" */
    uint64_t id;      /* the high half keeps kinds apart */
} Thread;

typedef struct {
    uint64_t thread_id;
    Column *column;
    NodeId root;
} TrackSource;

typedef struct {
    Reader *reader;
    /* Set by the reader, if it knows them. */
    uint64_t interval; /* the nanoseconds between instant samples */
    bool lacks_zero;   /* its clock has no zero, so the run starts with the earliest sample */

    bool keeps_samples;
    uint64_t earliest, latest;  /* of all times, within the range or not */
    ARRAY(TrackSource) sources; /* by track */
    HashIndex index;            /* of those, by thread and column */
    Bins bins;
} Recorder;

/* It leaves alone the tracks that the profile already has. */
Recorder recorder_new(Reader *reader);

/* Finds the thread's track for the column, or makes it. A thread of no kind has no name. */
TrackId recorder_track(Recorder *recorder, Thread thread, Column *column, Timing timing);

/* The node that the track's stacks start from: under --per-thread, a frame for its thread. */
static inline NodeId recorder_root(const Recorder *recorder, TrackId track) {
    return recorder->sources.items[track].root;
}

/* Whether an instant sample would be kept, so that a reader can skip the work for one that is not.
 */
static inline bool recorder_wants(Recorder *recorder, uint64_t time) {
    recorder->earliest = time < recorder->earliest ? time : recorder->earliest;
    recorder->latest = time > recorder->latest ? time : recorder->latest;
    return range_holds(recorder->reader->range, time);
}

ALWAYS_INLINE bool recorder_keep(Recorder *recorder, TrackId track, Sample sample) {
    if (!reader_add(recorder->reader, recorder->sources.items[track].column, sample.node,
                    sample.cost))
        return false;
    if (recorder->keeps_samples)
        bins_add(&recorder->bins, track, sample);
    return true;
}

/* These two may come in any order of time. They are false, with an error, if a total overflows. */

/* For TIMING_INSTANT. */
ALWAYS_INLINE bool recorder_add_instant(Recorder *recorder, TrackId track, uint64_t time,
                                        NodeId node, uint64_t cost) {
    return !recorder_wants(recorder, time) ||
           recorder_keep(recorder, track, (Sample){time, time, cost, node});
}

/* For TIMING_SPREAD, where the cost is the length. One of no length is kept too, since it parts two
 * calls in a chart. */
ALWAYS_INLINE bool recorder_add_stretch(Recorder *recorder, TrackId track, Range stretch,
                                        NodeId node) {
    Range range = recorder->reader->range;
    recorder->earliest = stretch.start < recorder->earliest ? stretch.start : recorder->earliest;
    recorder->latest = stretch.end > recorder->latest ? stretch.end : recorder->latest;
    uint64_t start = stretch.start > range.start ? stretch.start : range.start;
    uint64_t end = stretch.end < range.end ? stretch.end : range.end;
    return start > end || recorder_keep(recorder, track, (Sample){start, end, end - start, node});
}

void recorder_add_marker(Recorder *recorder, uint64_t time, Slice text);
void recorder_add_heap_size(Recorder *recorder, uint64_t time, uint64_t bytes);

/* Puts the tracks in order and frees the rest. Call it even after a failure. */
void recorder_finish(Recorder *recorder);
