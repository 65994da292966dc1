/* The values of --start, --end and --at, and the part of a run that they select. */
#pragma once

#include "read/reader.h"

/* Succeeds only for a plain decimal such as 12, 0.25 or .5. */
bool seconds_parse(Slice text, uint64_t *nanoseconds);

/* Refuses the values that no file could make right. */
bool range_check_options(const ReadOptions *options, Log *log);

/* Whether a value of --start or --end is there, and is not a number of seconds. */
bool range_is_marker(const char *value);

static inline bool range_is_given(const ReadOptions *options) {
    return options->start || options->end;
}

/* Whether a value of --at is there, and is none of `first`, `last` and a number of seconds. */
bool census_time_is_marker(const char *value);

/* Sets the reader's range and its census time, before the format reads. */
bool range_choose(Reader *reader, const Format *format);

/* After it has read: says on the picture which part it shows, or fails if that has no cost. */
bool range_report(Reader *reader);
