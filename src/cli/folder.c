#include "cli/folder.h"

#include <errno.h>
#include <fts.h>
#include <sys/stat.h>

enum { NEW_FOLDER_PERMISSIONS = 0777 };

static const char *const extensions[] = {".prof",      ".eventlog", ".folded",
                                         ".collapsed", ".perf",     ".xray"};

bool folder_exists(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && S_ISDIR(status.st_mode);
}

bool folder_make(const char *path, Log *log) {
    Arena storage = {0};
    Slice whole = slice_of(path);
    int error = ENOENT;
    for (size_t size = 1; size <= whole.size; size++) {
        if (size < whole.size && path[size] != '/')
            continue;
        const char *part = arena_copy(&storage, slice_take(whole, size)).data;
        if (mkdir(part, NEW_FOLDER_PERMISSIONS) != 0 && error == ENOENT && !folder_exists(part))
            error = errno == EEXIST ? ENOTDIR : errno;
    }
    arena_free(&storage);
    return folder_exists(path) ||
           LOG_ERROR(log, ((Place){path, 0}), "cannot make this folder: %s", strerror(error));
}

const char *folder_join(const char *folder, const char *name, Arena *storage) {
    const char *slash = slice_ends_with(slice_of(folder), "/") ? "" : "/";
    return arena_format(storage, "%s%s%s", folder, slash, name).data;
}

bool has_profile_extension(Slice name) {
    if (slice_ends_with(name, ".gz"))
        name.size -= strlen(".gz");
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (slice_ends_with(name, extensions[i]))
            return true;
    return false;
}

/* Numbers count by value, so that run-2 comes before run-10. */
static int compare_entries(const FTSENT **a, const FTSENT **b) {
    return strverscmp((*a)->fts_name, (*b)->fts_name);
}

static bool fail_to_list(const char *path, int error, Log *log) {
    return LOG_ERROR(log, ((Place){path, 0}), "cannot list it: %s", strerror(error));
}

bool folder_explain_emptiness(const char *folder, Log *log) {
    Slice list = SLICE("");
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        list = arena_format(&log->storage, "%s *%s", list.data, extensions[i]);
    return LOG_ERROR(log, ((Place){folder, 0}),
                     "this folder holds none of%s; give other profiles by name", list.data);
}

bool folder_find_profiles(const char *folder, StringList *paths, Arena *storage, Log *log) {
    char *roots[] = {(char *)folder, NULL};
    FTS *walk = fts_open(roots, FTS_PHYSICAL | FTS_COMFOLLOW | FTS_NOCHDIR, compare_entries);
    if (!walk)
        return fail_to_list(folder, errno, log);
    bool going = true;
    for (FTSENT *entry; going && (entry = fts_read(walk));) {
        int kind = entry->fts_info;
        if (entry->fts_level && entry->fts_name[0] == '.')
            fts_set(walk, entry, FTS_SKIP);
        else if (kind == FTS_DNR || kind == FTS_ERR || kind == FTS_NS)
            going = fail_to_list(entry->fts_path, entry->fts_errno, log);
        else if ((kind == FTS_F || kind == FTS_SL) &&
                 has_profile_extension(slice_of(entry->fts_name)))
            ARRAY_PUSH(*paths, arena_copy(storage, slice_of(entry->fts_path)).data);
    }
    fts_close(walk);
    return going;
}
