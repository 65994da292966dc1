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

void reader_notice_damage(Reader *reader) {
    if (reader->damage_count || reader->input->is_partial)
        profile_notice_loss(reader->profile,
                            "Partial: %s is damaged, and this shows what could be read.",
                            slice_basename(slice_of(reader->input->name)).data);
}

static Samples *order_of(Profile *profile, const Metric *metric) {
    for (size_t i = 0; i < profile->tracks.count; i++)
        if (profile->tracks.items[i].metric == metric)
            return &profile->tracks.items[i].samples;
    ARRAY_PUSH(profile->tracks, (Track){SLICE(""), metric, TIMING_NONE});
    return &ARRAY_LAST(profile->tracks).samples;
}

bool reader_add_in_order(Reader *reader, Column *column, NodeId node, uint64_t cost) {
    if (!reader_add(reader, column, node, cost))
        return false;
    if (!reader->options->wants_order || !cost)
        return true;
    Samples *samples = order_of(reader->profile, column->metric);
    if (samples->count && ARRAY_LAST(*samples).node == node)
        ARRAY_LAST(*samples).cost += cost;
    else
        ARRAY_PUSH(*samples, (Sample){.cost = cost, .node = node});
    return true;
}
