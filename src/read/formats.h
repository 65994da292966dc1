/* The table of input formats, and the way from a path to a profile. */
#pragma once

#include "read/reader.h"

/* Each is defined in its reader's file. */
extern const Format timings_format, ticky_format;
extern const Format prof_format, json_format, folded_format, diff_format;
extern const Format eventlog_format, heap_format, perf_format, xray_format, xray_stacks_format;

/* The format at this position in the table, or NULL past its end. */
const Format *format_at(size_t index);

/* False, with an error, if the options ask for what the format cannot give. */
bool format_check_options(Reader *reader, const Format *format);

/* Fills an empty profile from a path, or from standard input for "-". */
bool read_profile(Profile *profile, const char *path, const ReadOptions *options, Log *log);
