/* Follows each thread's entries and exits, and charges the time between them to the open call. */
#pragma once

#include "read/recorder.h"
#include "read/xray/map.h"

typedef struct {
    uint64_t clock;    /* in the log's own ticks */
    uint32_t function; /* never 0 */
    XrayKind kind;
} XrayRecord;

typedef struct {
    Reader *reader;
    XrayMap map;
    uint64_t origin; /* the clock at the start of the run, if --start or --end needs it */
    uint64_t scale;  /* nanoseconds per tick, in fixed point */
    Recorder recorder;
    Column *time, *entries;
    ARRAY(struct CallStack) stacks; /* by thread, which has a track for each column */
    struct KnownCall *known;
    uint64_t unmatched_exits;
} XrayCalls;

#define XRAY_RECORDING_ADVICE                                                                      \
    "build with `-fxray-instruction-threshold=1`, and record with `func_duration_threshold_us=0`"

/* No real clock is outside these, and `scale` can hold all between. */
#define XRAY_SLOWEST_CLOCK UINT64_C(100000)
#define XRAY_FASTEST_CLOCK UINT64_C(1000000000000)

/* Free the result even if this fails. */
bool xray_calls_open(XrayCalls *calls, Reader *reader, uint64_t ticks_per_second);
void xray_calls_free(XrayCalls *calls);

/* Before any record is followed. */
void xray_calls_set_rate(XrayCalls *calls, uint64_t ticks_per_second);

/* Takes a thread's next records. */
bool xray_calls_follow(XrayCalls *calls, uint32_t thread_id, const XrayRecord *records,
                       size_t count);

/* Tells of the calls that the log holds only part of. False if there is nothing to draw. */
bool xray_calls_report(XrayCalls *calls);
