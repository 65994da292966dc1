/* The line that starts a sample in the output of `perf script`. */
#pragma once

#include "base/slice.h"

#include <stdint.h>

/* COMMAND [PID/]TID [CPU] MODE DATE TIME: PERIOD EVENT: REST, where -F can leave out any field. */
typedef struct {
    Slice command, event, rest;
    uint32_t thread, cpu; /* 0 if absent */
    uint64_t time;        /* in nanoseconds */
    uint64_t period;      /* 1 if absent */
    bool has_thread, has_time, has_period;
} PerfHeading;

/* Succeeds for a line with a time, an event after a thread or period, or a frame at its end. */
bool perf_parse_heading(Slice line, PerfHeading *heading);

/* For a heading with none of those, which other text can resemble. */
bool perf_parse_bare_heading(Slice line, PerfHeading *heading);

/* Whether a log has put its time before the line, where it would pass for part of the command. */
bool perf_heading_is_stamped(const PerfHeading *heading);
