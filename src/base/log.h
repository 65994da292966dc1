/* Warnings and an error, collected for the driver to print. All zeros is an empty log. */
#pragma once

#include "base/arena.h"
#include "base/memory.h"

#include <stdint.h>

typedef struct {
    ARRAY(Slice) warnings;
    Slice error; /* the first one, since later errors follow from it */
    Arena storage;
} Log;

/* What a message is about. It is shown as "file:line: ", without the parts that are NULL or 0. */
typedef struct {
    const char *file;
    uint64_t line;
} Place;

#define NOWHERE ((Place){NULL, 0})

__attribute__((format(printf, 3, 4))) void log_warning(Log *log, Place place, const char *format,
                                                       ...);
__attribute__((format(printf, 3, 4))) void log_record_error(Log *log, Place place,
                                                            const char *format, ...);

/* Records an error and is false, so that a function can end with `return LOG_ERROR(...)`. */
#define LOG_ERROR(...) (log_record_error(__VA_ARGS__), false)

static inline bool log_failed(const Log *log) {
    return log->error.size > 0;
}

void log_free(Log *log);
