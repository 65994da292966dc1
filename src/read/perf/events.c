#include "read/perf/events.h"

#include "base/writer.h"

enum { MOST_LISTED = 12 };

/* `cycles:u`, or `cpu_atom/cycles/u` on a processor with several kinds of core. */
typedef struct {
    Slice core, name, modifiers;
} EventName;

static bool is_kind_of_core(Slice unit) {
    return slice_starts_with(unit, "cpu_") || slice_starts_with(unit, "armv") ||
           (slice_starts_with(unit, "apple_") && slice_ends_with(unit, "_pmu"));
}

static bool are_modifiers(Slice text) {
    for (size_t i = 0; i < text.size; i++)
        if (!strchr("ukhIGHpPSDWeb", text.data[i]))
            return false;
    return true;
}

static EventName parse_event(Slice text) {
    EventName event = {SLICE(""), text, SLICE("")};
    if (is_kind_of_core(text) && slice_contains(text, "/")) {
        event.core = slice_split(&text, '/');
        event.name = slice_split(&text, '/');
        event.modifiers = slice_drop(text, slice_starts_with(text, ":"));
    }
    size_t colon = slice_find_last(event.name, ':');
    Slice suffix = slice_drop(event.name, colon + 1);
    if (suffix.size && are_modifiers(suffix)) {
        event.name.size = colon;
        event.modifiers = suffix;
    }
    return event;
}

/* The core and the modifiers count only where --event gives them. */
static bool is_wanted(EventName event, const char *option) {
    if (!option)
        return true;
    EventName wanted = parse_event(slice_of(option));
    return slice_equals(event.name, wanted.name) &&
           (!wanted.core.size || slice_equals(event.core, wanted.core)) &&
           (!wanted.modifiers.size || slice_equals(event.modifiers, wanted.modifiers));
}

static bool is_same_on_any_core(EventName a, EventName b) {
    return slice_equals(a.name, b.name) && slice_equals(a.modifiers, b.modifiers);
}

static void add_metric(Profile *profile, const PerfHeading *heading, Slice event) {
    Measure measure = {.unit = "samples"};
    if (heading->has_period && (slice_is(event, "cpu-clock") || slice_is(event, "task-clock")))
        measure = (Measure){.unit = "ns", .quantity = QUANTITY_TIME, .amount = 1};
    else if (heading->has_period)
        measure.unit = event.size ? arena_copy(&profile->storage, event).data : "events";
    profile_add_metric(profile, METRIC_TIME, measure);
}

static void choose(PerfEvents *events, Reader *reader, const PerfHeading *heading,
                   EventName event) {
    Arena *storage = &reader->profile->storage;
    const char *wanted = reader->options->event;
    events->has_chosen = true;
    events->chosen = events->first = arena_copy(storage, heading->event);
    if (event.core.size && !(wanted && parse_event(slice_of(wanted)).core.size))
        events->chosen = arena_join(storage, (Slice[]){event.name, SLICE(":"), event.modifiers},
                                    event.modifiers.size ? 3 : 1);
    add_metric(reader->profile, heading, event.name);
}

bool perf_events_accept(PerfEvents *events, Reader *reader, const PerfHeading *heading) {
    if (events->has_chosen && slice_equals(heading->event, events->first))
        return true;
    EventName event = parse_event(heading->event);
    bool is_drawn = is_wanted(event, reader->options->event) &&
                    (!events->has_chosen || is_same_on_any_core(event, parse_event(events->first)));
    if (is_drawn && !events->has_chosen)
        choose(events, reader, heading, event);
    if (!is_drawn && events->names.keys.count <= MOST_LISTED)
        intern(&events->names, heading->event, SLICE(""));
    return is_drawn;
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
