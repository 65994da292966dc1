/* The part of a run that --start and --end select. */
#pragma once

#include "read/reader.h"

/* Nanoseconds from the start of the run. It includes its start and not its end. */
typedef struct {
    uint64_t start, end;
} Window;

/* Succeeds only for a plain decimal such as 12, 0.25 or .5. */
bool seconds_parse(Slice text, uint64_t *nanoseconds);

/* Refuses the values that no file could make right. */
bool window_check_options(const ReadOptions *options, Log *log);

/* Whether a value of --start or --end is there, and is not a number of seconds. */
bool window_is_marker(const char *value);

/* An end that is absent or names a marker is left open. */
Window window_of_options(const ReadOptions *options);

/* For the formats that have no markers. */
bool window_refuse_markers(Reader *reader);

static inline bool window_is_given(const ReadOptions *options) {
    return options->start || options->end;
}

static inline bool window_holds(Window window, uint64_t time) {
    return time >= window.start && time < window.end;
}

/* Says on the picture which part it shows, or fails if the profile has no cost in it. `latest` is
 * the last time in the input. */
bool window_report(Reader *reader, Window window, uint64_t latest);
