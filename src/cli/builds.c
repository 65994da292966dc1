#include "cli/builds.h"

#include "cli/folder.h"
#include "read/formats.h"
#include "read/timings/timings.h"

bool read_file_or_build(Profile *profile, const char *path, const ReadOptions *options, Log *log) {
    if (strcmp(path, "-") == 0 || !folder_exists(path))
        return read_profile(profile, path, options, log);
    StringList files = {0};
    Arena storage = {0};
    bool going = folder_find_timings(path, &files, &storage, log);
    if (going && !files.count)
        going = LOG_ERROR(log, ((Place){path, 0}),
                          "this is a directory with none of the *" TIMINGS_EXTENSION " files of "
                          "`-ddump-timings -ddump-to-file`; only --batch DIR takes a directory of "
                          "other profiles");
    going = going && timings_read_build(profile, path, files.items, files.count, options, log);
    free(files.items);
    arena_free(&storage);
    return going;
}
