#include "read/reader.h"

enum { MOST_DAMAGE_WARNINGS = 5 };

bool reader_damage(Reader *reader, Place place, const char *format, ...) {
    bool forgiven = reader->options->keep_going;
    if (forgiven && ++reader->damage_count > MOST_DAMAGE_WARNINGS) {
        if (reader->damage_count == MOST_DAMAGE_WARNINGS + 1)
            log_warning(reader->log, place, "more damage follows and is not listed");
        return true;
    }
    va_list arguments;
    va_start(arguments, format);
    Slice damage = arena_vformat(&reader->log->storage, format, arguments);
    va_end(arguments);
    if (!forgiven)
        return LOG_ERROR(reader->log, place, "%s; --keep-going draws what the file holds",
                         damage.data);
    log_warning(reader->log, place, "%s", damage.data);
    return true;
}
