#include "cli/pair.h"

#include "read/formats.h"
#include "read/range.h"
#include "transform/merge.h"

#define NO_TIMESTAMPS "a report has no timestamps for --start and --end"

/* Leaves the whole run in `first`. */
static bool join(Profile *first, Profile *second, const ReadOptions *options, Place place,
                 Log *log) {
    if (join_is_heap_file(first)) {
        Profile heap_file = *first;
        *first = *second;
        *second = heap_file;
    }
    if (range_is_given(options)) {
        static const Advice advice[] = {{METRIC_LIVE, NULL}, {NULL, NO_TIMESTAMPS}};
        first->advice = advice;
        while (first->metrics.count)
            profile_remove_metric(first, ARRAY_LAST(first->metrics));
    }
    return join_heap(first, options->report_rows, second, place, log);
}

static bool combine(Profile *first, Profile *second, const char *path, const ReadOptions *options,
                    Log *log) {
    Place place = {input_name(path), 0};
    bool has_report = options->report_rows->rows.count > 0;
    if (has_report && (join_is_heap_file(first) || join_is_heap_file(second)))
        return join(first, second, options, place, log);
    if (has_report && range_is_given(options))
        return LOG_ERROR(log, NOWHERE, NO_TIMESTAMPS);
    if (!merge_profiles(first, second, path, log))
        return false;
    merge_announce(first, 2);
    return true;
}

bool pair_read(Profile *profile, const char *const paths[2], const ReadOptions *options, Log *log) {
    ReportRows rows = {0};
    ReadOptions reading = *options;
    reading.report_rows = &rows;
    *profile = profile_new();
    Profile second = profile_new();
    bool succeeded = read_profile(profile, paths[0], &reading, log) &&
                     read_profile(&second, paths[1], &reading, log) &&
                     combine(profile, &second, paths[1], &reading, log);
    profile_free(&second);
    free(rows.rows.items);
    return succeeded;
}
