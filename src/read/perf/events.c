#include "read/perf/events.h"

#include "base/writer.h"

enum { MOST_LISTED = 12 };

static void add_metric(Profile *profile, const PerfHeading *heading) {
    Slice event = perf_event_without_modifiers(heading->event);
    Measure measure = {.unit = "samples"};
    if (heading->has_period && (slice_is(event, "cpu-clock") || slice_is(event, "task-clock")))
        measure = (Measure){.unit = "ns", .quantity = QUANTITY_TIME, .amount = 1};
    else if (heading->has_period)
        measure.unit = event.size ? arena_copy(&profile->storage, event).data : "events";
    profile_add_metric(profile, METRIC_TIME, measure);
}

bool perf_events_accept(PerfEvents *events, Reader *reader, const PerfHeading *heading) {
    if (events->has_chosen && slice_equals(heading->event, events->chosen))
        return true;
    const char *wanted = reader->options->event;
    if (events->has_chosen || (wanted && !slice_is(heading->event, wanted) &&
                               !slice_is(perf_event_without_modifiers(heading->event), wanted))) {
        if (events->names.keys.count <= MOST_LISTED)
            intern(&events->names, heading->event, SLICE(""));
        return false;
    }
    events->has_chosen = true;
    events->chosen = arena_copy(&reader->profile->storage, heading->event);
    add_metric(reader->profile, heading);
    return true;
}

static Slice list_others(const PerfEvents *events, Arena *storage) {
    Writer list = {0};
    for (size_t i = 0; i < events->names.keys.count; i++) {
        Slice name = events->names.keys.items[i].first;
        write_text(&list, i ? ", " : "");
        write_slice(&list, i == MOST_LISTED ? SLICE("and more") : name);
        write_text(&list, name.size ? "" : "samples without an event's name");
    }
    Slice text = arena_copy(storage, writer_contents(&list));
    writer_free(&list);
    return text;
}

bool perf_events_report(const PerfEvents *events, Reader *reader) {
    Place place = {reader->input->name, 0};
    const char *wanted = reader->options->event;
    if (!events->names.keys.count)
        return events->has_chosen ||
               LOG_ERROR(reader->log, place,
                         "there are no samples; record with `perf record -g`, for long enough to "
                         "take some, and give the output of `perf script`");
    Slice others = list_others(events, &reader->log->storage);
    if (!events->has_chosen)
        return LOG_ERROR(reader->log, place, "there is no event `%s` for --event; the file has %s",
                         wanted, others.data);
    if (!wanted)
        log_warning(reader->log, place, "this shows the event %s; --event can choose %s instead",
                    events->chosen.data, others.data);
    profile_notice(reader->profile, "Only the event %s; the recording also has %s.",
                   events->chosen.data, others.data);
    return true;
}
