#include "read/perf/events.h"

#include "base/writer.h"

/* Each takes a column, and a recording of all tracepoints has hundreds. */
enum { MOST_EVENTS = 64, MOST_LISTED = 12 };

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

/* The core and the modifiers count only where the option gives them. */
static bool is_meant_by(EventName event, const char *option) {
    EventName wanted = parse_event(slice_of(option));
    return slice_equals(event.name, wanted.name) &&
           (!wanted.core.size || slice_equals(event.core, wanted.core)) &&
           (!wanted.modifiers.size || slice_equals(event.modifiers, wanted.modifiers));
}

static Metric metric_of_event(const char *name, bool has_period) {
    bool is_clock = strcmp(name, "cpu-clock") == 0 || strcmp(name, "task-clock") == 0;
    Metric metric = {*name ? name : "samples", .unit = "samples"};
    metric.stands_for_time = is_clock || !*name || strstr(name, "cycles") == name;
    if (has_period && is_clock) {
        metric.unit = "ns";
        metric.quantity = QUANTITY_TIME;
        metric.amount = 1;
    } else if (has_period) {
        metric.unit = *name ? name : "events";
    }
    return metric;
}

/* An event goes by its bare name, and also answers to the one with its modifiers. A later one with
 * other modifiers has only that. All kinds of core count as one, unless the user asks for one. */
static Metric name_metric(Reader *reader, EventName event, bool has_period) {
    Arena *storage = &reader->profile->storage;
    const char *asked = reader->options->metric;
    Metric metric = metric_of_event(arena_copy(storage, event.name).data, has_period);
    metric.alias = arena_format(storage, "%s%s%.*s", metric.id, event.modifiers.size ? ":" : "",
                                SLICE_ARGS(event.modifiers))
                       .data;
    const Metric *namesake = profile_metric(reader->profile, metric.id);
    if (asked && parse_event(slice_of(asked)).core.size && is_meant_by(event, asked))
        metric.id = asked;
    else if (namesake && strcmp(namesake->alias, metric.alias) != 0)
        metric.id = arena_format(storage, "%s:%.*s", metric.id, SLICE_ARGS(event.modifiers)).data;
    metric.title = metric.id;
    return metric;
}

static Column *add_event(Reader *reader, const PerfHeading *heading) {
    Profile *profile = reader->profile;
    const char *asked = reader->options->metric;
    EventName event = parse_event(heading->event);
    Metric metric = name_metric(reader, event, heading->has_period);
    if (profile->metrics.count < MOST_EVENTS || profile_metric(profile, metric.id) ||
        (asked && is_meant_by(event, asked)))
        return profile_add_column(profile, &metric, 0);
    profile_notice(profile,
                   "Of the recording's events, only the first %d and any that --metric "
                   "names are read.",
                   MOST_EVENTS);
    return NULL;
}

Column *perf_events_column(PerfEvents *events, Reader *reader, const PerfHeading *heading) {
    if (!events->columns.count ||
        !slice_equals(heading->event, events->spellings.keys.items[events->latest].first))
        events->latest = intern(&events->spellings, heading->event, SLICE(""));
    if (events->latest == events->columns.count) {
        Column *column = add_event(reader, heading);
        ARRAY_PUSH(events->columns, column);
    }
    return events->columns.items[events->latest];
}

bool perf_events_report(Reader *reader) {
    const Profile *profile = reader->profile;
    Place place = {reader->input->name, 0};
    if (!profile->metrics.count)
        return LOG_ERROR(reader->log, place,
                         "there are no samples; record with `perf record -g`, for long enough to "
                         "take some, and give the output of `perf script`");
    if (profile->metrics.count == 1 || reader->options->metric)
        return true;
    Writer list = {0};
    for (size_t i = 0; i < profile->metrics.count && i <= MOST_LISTED; i++)
        write_format(&list, "%s%s", i ? ", " : "",
                     i < MOST_LISTED ? profile->metrics.items[i]->id : "and more");
    log_warning(reader->log, place, "this shows the first of the events %.*s; --metric chooses one",
                SLICE_ARGS(writer_contents(&list)));
    writer_free(&list);
    return true;
}

void perf_events_free(PerfEvents *events) {
    interner_free(&events->spellings);
    free(events->columns.items);
}
