/* What the user is told: messages, and progress while long work goes on. */
#pragma once

#include "base/log.h"

/* Prints the warnings and then the error, in one write so that threads do not interleave. */
void console_print_log(const Log *log);

/* Says on standard output where an output went. */
void console_print_path(const char *path);

typedef struct {
    double next_update; /* in seconds of the monotonic clock */
    bool is_showing;
} Meter;

/* Shows nothing until half a second has passed. */
Meter meter_start(void);

/* A Progress callback whose context is a Meter. */
void meter_report(void *meter, const char *name, uint64_t done, uint64_t size);

/* A batch's progress. meter_report with no name erases it. */
void meter_count_files(Meter *meter, size_t done, size_t count);
