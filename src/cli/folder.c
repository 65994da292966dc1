#include "cli/folder.h"

#include "base/natural.h"
#include "cli/file_set.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>

enum { NEW_FOLDER_PERMISSIONS = 0777 };

static const char *const extensions[] = {".prof",      ".hp",   ".eventlog", ".folded",
                                         ".collapsed", ".perf", ".xray"};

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

typedef struct {
    StringList folders, links; /* still to be listed */
    FileSet listed;
    StringList *paths;
    Arena *storage;
    Log *log;
} Walk;

/* A broken link with a profile's name is kept, so that reading it reports the loss. */
static bool visit_entry(Walk *walk, const char *path) {
    struct stat file;
    if (lstat(path, &file) != 0)
        return errno == ENOENT || fail_to_list(path, errno, walk->log);
    bool is_link = S_ISLNK(file.st_mode);
    if (is_link && stat(path, &file) != 0 && errno == EACCES)
        return fail_to_list(path, errno, walk->log);
    StringList *waiting = is_link ? &walk->links : &walk->folders;
    if (S_ISDIR(file.st_mode))
        ARRAY_PUSH(*waiting, path);
    else if ((is_link || S_ISREG(file.st_mode)) && has_profile_extension(slice_of(path)))
        ARRAY_PUSH(*walk->paths, path);
    return true;
}

static int is_visible(const struct dirent *entry) {
    return entry->d_name[0] != '.';
}

/* In name order, so that the same link wins on every run when several lead to one folder. */
static bool list_folder(Walk *walk, const char *folder) {
    struct stat file;
    if (stat(folder, &file) == 0 && !file_set_add(&walk->listed, &file))
        return true;
    struct dirent **entries = NULL;
    int count = scandir(folder, &entries, is_visible, alphasort);
    bool going = count >= 0 || fail_to_list(folder, errno, walk->log);
    while (count-- > 0) {
        going =
            going && visit_entry(walk, folder_join(folder, entries[count]->d_name, walk->storage));
        free(entries[count]);
    }
    free(entries);
    return going;
}

static int compare_paths(const void *a, const void *b) {
    return natural_compare(*(const char *const *)a, *(const char *const *)b);
}

bool folder_find_profiles(const char *folder, StringList *paths, Arena *storage, Log *log) {
    Walk walk = {.paths = paths, .storage = storage, .log = log};
    size_t first = paths->count;
    bool going = list_folder(&walk, folder);
    /* Links wait until last, so that a folder goes by its own name where it has one. */
    while (going && (walk.folders.count || walk.links.count))
        going = list_folder(&walk,
                            walk.folders.count ? ARRAY_POP(walk.folders) : ARRAY_POP(walk.links));
    if (paths->count > first)
        qsort(paths->items + first, paths->count - first, sizeof *paths->items, compare_paths);
    free(walk.folders.items);
    free(walk.links.items);
    file_set_free(&walk.listed);
    return going;
}
