#include "read/range.h"

enum { SECOND_DECIMALS = 9 };

bool seconds_parse(Slice text, uint64_t *nanoseconds) {
    Decimal seconds;
    return number_shift_decimal(&text, &seconds) && !text.size &&
           number_scale(seconds, SECOND_DECIMALS, nanoseconds);
}

bool range_is_marker(const char *value) {
    uint64_t time = 0;
    return value && !seconds_parse(slice_of(value), &time);
}

static uint64_t time_of(const char *value, uint64_t otherwise) {
    uint64_t time = 0;
    return value && seconds_parse(slice_of(value), &time) ? time : otherwise;
}

/* An end that is absent or names a marker is left open. */
static Range range_of_options(const ReadOptions *options) {
    return (Range){time_of(options->start, 0), time_of(options->end, UINT64_MAX)};
}

bool census_time_is_marker(const char *value) {
    return range_is_marker(value) && strcmp(value, "first") != 0 && strcmp(value, "last") != 0;
}

static uint64_t census_time_of(const char *value) {
    if (!value)
        return AT_PEAK;
    uint64_t time = time_of(value, strcmp(value, "last") == 0 ? MAX_COST : 0);
    return time < MAX_COST ? time : UINT64_MAX;
}

static bool check_value(const char *option, const char *value, Log *log) {
    if (value && (!*value || (*value == '-' && !range_is_marker(value + 1))))
        return LOG_ERROR(log, NOWHERE,
                         "%s takes seconds from the start of the run, or a marker's text, not `%s`",
                         option, value);
    return true;
}

bool range_check_options(const ReadOptions *options, Log *log) {
    Range range = range_of_options(options);
    return check_value("--start", options->start, log) && check_value("--end", options->end, log) &&
           check_value("--at", options->at, log) &&
           (range.start < range.end ||
            LOG_ERROR(log, NOWHERE, "--end must be later than --start, which is 0 by default"));
}

bool range_choose(Reader *reader, const Format *format) {
    const ReadOptions *options = reader->options;
    reader->range = range_of_options(options);
    reader->census_time = census_time_of(options->at);
    const char *value = range_is_marker(options->start) ? options->start : options->end;
    if (census_time_is_marker(options->at))
        value = options->at;
    if (!range_is_marker(value))
        return true;
    if (format->find_markers)
        return format->find_markers(reader);
    return READER_ERROR(reader,
                        "`%s` is not a number of seconds such as 1.5, and only an eventlog has "
                        "markers for --start, --end and --at",
                        value);
}

static Slice describe_end(Profile *profile, const char *value, uint64_t time, const char *open) {
    if (!value)
        return slice_of(open);
    if (!range_is_marker(value))
        return arena_format(&profile->storage, "%s s", number_grouped(time, SECOND_DECIMALS).text);
    return arena_format(&profile->storage, "the marker “%s” at %s", value,
                        number_duration((double)time).text);
}

bool range_report(Reader *reader) {
    const ReadOptions *options = reader->options;
    Profile *profile = reader->profile;
    if (!range_is_given(options))
        return true;
    Range range = reader->range;
    Slice from = describe_end(profile, options->start, range.start, "the start");
    Slice to = describe_end(profile, options->end, range.end, "the end");
    profile_notice(profile, "Part of the run: from %s to %s.", from.data, to.data);
    /* If the metric was never recorded, the advice on how to do that is of more use. */
    const Metric *asked = options->metric ? profile_metric_named(profile, options->metric) : NULL;
    if (options->metric && !asked)
        return true;
    for (size_t i = 0; i < profile->columns.count; i++)
        if (profile->columns.items[i]->total &&
            (!asked || profile->columns.items[i]->metric == asked))
            return true;
    return LOG_ERROR(reader->log, ((Place){reader->input->name, 0}),
                     "there is nothing to show from %s to %s; move or widen --start and --end (the "
                     "recording ends at %s)",
                     from.data, to.data, number_duration((double)reader->duration).text);
}
