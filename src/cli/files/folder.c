#include "cli/files/folder.h"

#include "base/natural.h"
#include "cli/files/file_set.h"
#include "read/timings/timings.h"

#include <dirent.h>
#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

#define STACK_BUILD ".stack-work"

enum { NEW_FOLDER_PERMISSIONS = 0777 };

static const char *const extensions[] = {".prof",   ".hp",        ".eventlog",
                                         ".folded", ".collapsed", ".perf",
                                         ".xray",   ".ticky",     TIMINGS_EXTENSION};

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

static bool has_extension(Slice name, const char *extension) {
    if (slice_ends_with(name, ".gz"))
        name.size -= strlen(".gz");
    return slice_ends_with(name, extension);
}

bool has_profile_extension(Slice name) {
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (has_extension(name, extensions[i]))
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
    bool seeks_timings; /* and nothing else */
    size_t top_size;    /* of the path that it starts from */
} Walk;

static bool is_wanted(const Walk *walk, Slice path) {
    bool is_hidden = slice_contains(slice_drop(path, walk->top_size - 1), "/.");
    return walk->seeks_timings || is_hidden ? has_extension(path, TIMINGS_EXTENSION)
                                            : has_profile_extension(path);
}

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
    else if ((is_link || S_ISREG(file.st_mode)) && is_wanted(walk, slice_of(path)))
        ARRAY_PUSH(*walk->paths, path);
    return true;
}

static int is_visible_or_build(const struct dirent *entry) {
    return entry->d_name[0] != '.' || strcmp(entry->d_name, STACK_BUILD) == 0;
}

static int is_below(const struct dirent *entry) {
    return strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0;
}

/* In name order, so that the same link wins on every run when several lead to one folder. */
static bool list_folder(Walk *walk, const char *folder) {
    struct stat file;
    if (stat(folder, &file) == 0 && !file_set_add(&walk->listed, &file))
        return true;
    struct dirent **entries = NULL;
    int count =
        scandir(folder, &entries, walk->seeks_timings ? is_below : is_visible_or_build, alphasort);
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

static bool find_files(const char *folder, Walk walk) {
    StringList *paths = walk.paths;
    walk.top_size = strlen(folder);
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

bool folder_find_timings(const char *folder, StringList *paths, Arena *storage, Log *log) {
    return find_files(
        folder, (Walk){.paths = paths, .storage = storage, .log = log, .seeks_timings = true});
}

static bool is_build(const char *folder, Arena *storage) {
    Slice name = slice_basename(slice_of(folder));
    return slice_is(name, STACK_BUILD) || slice_is(name, "dist-newstyle") ||
           access(folder_join(folder, OUTSIDE_MODULES TIMINGS_EXTENSION, storage), F_OK) == 0;
}

/* The outermost build that holds the file, from `top` down. NULL if there is none. */
static const char *build_of(const char *path, const char *top, Arena *storage) {
    for (size_t size = strlen(top) - 1; path[size]; size++) {
        if (path[size] != '/' || !size)
            continue;
        const char *folder = arena_copy(storage, (Slice){path, size}).data;
        if (is_build(folder, storage))
            return size <= strlen(top) ? top : folder;
    }
    return NULL;
}

bool folder_find_profiles(const char *folder, StringList *paths, Arena *storage, Log *log) {
    StringList files = {0};
    bool succeeded = find_files(folder, (Walk){.paths = &files, .storage = storage, .log = log});
    const char *latest_build = "";
    for (size_t i = 0; i < files.count; i++) {
        Slice path = slice_of(files.items[i]);
        const char *build =
            has_extension(path, TIMINGS_EXTENSION) ? build_of(path.data, folder, storage) : NULL;
        if (build && strcmp(build, latest_build) != 0)
            ARRAY_PUSH(*paths, latest_build = build);
        else if (!build && !slice_starts_with(slice_basename(path), OUTSIDE_MODULES "."))
            ARRAY_PUSH(*paths, path.data);
    }
    free(files.items);
    return succeeded;
}
