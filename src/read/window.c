#include "read/window.h"

enum { SECOND_DECIMALS = 9 };

bool seconds_parse(Slice text, uint64_t *nanoseconds) {
    Decimal seconds;
    return number_shift_decimal(&text, &seconds) && !text.size &&
           number_scale(seconds, SECOND_DECIMALS, nanoseconds);
}

bool window_is_marker(const char *value) {
    uint64_t time = 0;
    return value && !seconds_parse(slice_of(value), &time);
}

static uint64_t time_of(const char *value, uint64_t otherwise) {
    uint64_t time = 0;
    return value && seconds_parse(slice_of(value), &time) ? time : otherwise;
}

Window window_of_options(const ReadOptions *options) {
    return (Window){time_of(options->start, 0), time_of(options->end, UINT64_MAX)};
}

static bool check_value(const char *option, const char *value, Log *log) {
    if (value && (!*value || (*value == '-' && !window_is_marker(value + 1))))
        return LOG_ERROR(log, NOWHERE,
                         "%s takes seconds from the start of the run, or a marker's text, not `%s`",
                         option, value);
    return true;
}

bool window_check_options(const ReadOptions *options, Log *log) {
    Window window = window_of_options(options);
    return check_value("--start", options->start, log) && check_value("--end", options->end, log) &&
           (window.start < window.end ||
            LOG_ERROR(log, NOWHERE, "--end must be later than --start, which is 0 by default"));
}

bool window_refuse_markers(Reader *reader) {
    const ReadOptions *options = reader->options;
    const char *value = window_is_marker(options->start) ? options->start : options->end;
    return !window_is_marker(value) ||
           READER_ERROR(reader,
                        "`%s` is not a number of seconds such as 1.5, and only an eventlog has "
                        "markers for --start and --end",
                        value);
}

static Slice describe_end(Profile *profile, const char *value, uint64_t time, const char *open) {
    if (!value)
        return slice_of(open);
    if (!window_is_marker(value))
        return arena_format(&profile->storage, "%s s", number_grouped(time, SECOND_DECIMALS).text);
    return arena_format(&profile->storage, "the marker “%s” at %s", value,
                        number_duration((double)time).text);
}

bool window_report(Reader *reader, Window window, uint64_t latest) {
    const ReadOptions *options = reader->options;
    Profile *profile = reader->profile;
    if (!window_is_given(options))
        return true;
    Slice from = describe_end(profile, options->start, window.start, "the start");
    Slice to = describe_end(profile, options->end, window.end, "the end");
    profile_notice(profile, "Part of the run: from %s to %s.", from.data, to.data);
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (profile_has_cost(profile, metric) &&
            (options->metric == METRIC_DEFAULT || options->metric == metric ||
             !profile->measures[options->metric].unit))
            return true;
    return LOG_ERROR(reader->log, ((Place){reader->input->name, 0}),
                     "there is nothing to show from %s to %s; move or widen --start and --end (the "
                     "recording ends at %s)",
                     from.data, to.data, number_duration((double)latest).text);
}
