#include "base/log.h"

#include <inttypes.h>

static Slice locate(Log *log, Place place, Slice message) {
    if (!place.file)
        return message;
    if (!place.line)
        return arena_format(&log->storage, "%s: %s", place.file, message.data);
    return arena_format(&log->storage, "%s:%" PRIu64 ": %s", place.file, place.line, message.data);
}

void log_warning(Log *log, Place place, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Slice message = locate(log, place, arena_vformat(&log->storage, format, arguments));
    va_end(arguments);
    ARRAY_PUSH(log->warnings, message);
}

void log_record_error(Log *log, Place place, const char *format, ...) {
    if (log_failed(log))
        return;
    va_list arguments;
    va_start(arguments, format);
    log->error = locate(log, place, arena_vformat(&log->storage, format, arguments));
    va_end(arguments);
}

void log_free(Log *log) {
    free(log->warnings.items);
    arena_free(&log->storage);
    *log = (Log){0};
}
