#include "cli/analysis/inputs.h"

#include "cli/files/folder.h"
#include "read/formats.h"
#include "read/range.h"
#include "read/timings/timings.h"
#include "transform/merge.h"

#define NO_TIMESTAMPS "a report has no timestamps for --start and --end"

/* A build's folder stands for all the timings that GHC dumped beneath it. */
static bool read_file_or_build(Profile *profile, const char *path, const ReadOptions *options,
                               Log *log) {
    if (strcmp(path, "-") == 0 || !folder_exists(path))
        return read_profile(profile, path, options, log);
    StringList files = {0};
    Arena storage = {0};
    bool going = folder_find_timings(path, &files, &storage, log);
    if (going && !files.count)
        going = LOG_ERROR(log, ((Place){path, 0}),
                          "this is a directory with none of the *" TIMINGS_EXTENSION " files of "
                          "`-ddump-timings -ddump-to-file`; only --batch DIR and --trend take a "
                          "directory of other profiles");
    going = going && timings_read_build(profile, path, files.items, files.count, options, log);
    free(files.items);
    arena_free(&storage);
    return going;
}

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

bool inputs_read(Profile *profile, const char *const *paths, size_t count,
                 const ReadOptions *options, Log *log) {
    ReportRows rows = {0};
    ReadOptions reading = *options;
    reading.report_rows = count == 2 ? &rows : NULL;
    bool going = read_file_or_build(profile, paths[0], &reading, log);
    bool is_pair = false;
    for (size_t i = 1; going && i < count; i++) {
        Profile next = profile_new();
        going = read_file_or_build(&next, paths[i], &reading, log);
        is_pair = rows.rows.count && (join_is_heap_file(profile) || join_is_heap_file(&next));
        if (going && is_pair)
            going = join(profile, &next, &reading, (Place){input_name(paths[i]), 0}, log);
        else if (going && rows.rows.count && range_is_given(options))
            going = LOG_ERROR(log, NOWHERE, NO_TIMESTAMPS);
        else if (going)
            going = merge_profiles(profile, &next, paths[i], log);
        profile_free(&next);
    }
    if (count > 1 && !is_pair)
        profile_notice(profile, "Merged from %zu files.", count);
    free(rows.rows.items);
    return going;
}
