/* The two kinds of line in the output of `perf script`. */
#pragma once

#include "base/slice.h"

#include <stdint.h>

/* COMMAND [PID/]TID [[CPU]] [TIME:] [PERIOD] EVENT: [REST] */
typedef struct {
    Slice command, event, rest;
    uint32_t thread, cpu; /* 0 if absent */
    uint64_t time;        /* in nanoseconds */
    uint64_t period;      /* 1 if absent */
    bool has_thread, has_time, has_period;
} PerfHeading;

/* ADDRESS SYMBOL[+0xOFFSET] [(MODULE)] */
typedef struct {
    Slice symbol, module;
} PerfLocation;

bool perf_parse_heading(Slice line, PerfHeading *heading);
bool perf_parse_location(Slice line, PerfLocation *location);

/* `cycles` for `cycles:ppp`, but all of `sched:sched_switch`. */
Slice perf_event_without_modifiers(Slice event);
