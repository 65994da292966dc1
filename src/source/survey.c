#include "source/survey.h"

#include "base/intern.h"
#include "base/system.h"

#include <dirent.h>
#include <sys/stat.h>
#include <unistd.h>

enum { LONGEST_PATH = 1024 };

struct Survey {
    pthread_mutex_t lock;
    Interner paths;
    ARRAY(Contents) folders; /* by path */
    Arena storage;
};

Survey *survey_new(void) {
    Survey *survey = NEW_ARRAY(Survey, 1);
    *survey = (Survey){.lock = PTHREAD_MUTEX_INITIALIZER};
    return survey;
}

bool is_named_as_source(Slice path) {
    static const char *const extensions[] = {"hs",  "lhs", "hsc", "chs", "x",  "y",
                                             "cmm", "c",   "h",   "cc",  "hh", "cpp",
                                             "hpp", "cxx", "rs",  "go",  "zig"};
    Slice extension = slice_drop(path, slice_find_last(path, '.') + 1);
    for (size_t i = 0; i < COUNT_OF(extensions); i++)
        if (slice_is(extension, extensions[i]))
            return true;
    return false;
}

/* Dependencies are unpacked and built in these. */
static bool is_left_out(Slice name) {
    return name.data[0] == '.' || slice_is(name, "dist-newstyle") || slice_is(name, "dist") ||
           slice_is(name, "node_modules");
}

static bool describes_package(Slice name) {
    return slice_ends_with(name, ".cabal") || slice_is(name, "cabal.project") ||
           slice_is(name, "package.yaml") || slice_is(name, "stack.yaml");
}

static void add_entry(Contents *contents, Slice parent, Slice name, mode_t type, Arena *storage) {
    bool is_source = S_ISREG(type) && is_named_as_source(name);
    contents->other_count += !is_source;
    contents->is_package |= describes_package(name) && !S_ISDIR(type);
    if (!(is_source || S_ISDIR(type)) || is_left_out(name) ||
        parent.size + name.size > LONGEST_PATH)
        return;
    Slice parts[] = {parent, parent.size ? SLICE("/") : SLICE(""), name};
    SliceList *paths = is_source ? &contents->sources : &contents->folders;
    ARRAY_PUSH(*paths, arena_join(storage, parts, COUNT_OF(parts)));
}

static int compare_paths(const void *a, const void *b) {
    return slice_compare(*(const Slice *)a, *(const Slice *)b);
}

static void sort_paths(SliceList *paths) {
    if (paths->count)
        qsort(paths->items, paths->count, sizeof(Slice), compare_paths);
}

static Contents read_folder(Root *root, Slice path, size_t most_others, Arena *storage) {
    Contents contents = {0};
    int descriptor = root_open_folder(root, path);
    if (descriptor < 0)
        return contents;
    DIR *folder = fdopendir(descriptor);
    if (!folder) {
        close(descriptor);
        return contents;
    }
    for (const struct dirent *entry; !contents.is_cut && (entry = readdir(folder));) {
        add_entry(&contents, path, slice_of(entry->d_name), system_entry_type(folder, entry),
                  storage);
        contents.is_cut = contents.other_count > most_others;
    }
    closedir(folder);
    sort_paths(&contents.folders);
    sort_paths(&contents.sources);
    return contents;
}

Contents survey_folder(Survey *survey, Root *root, Slice path, size_t most_others) {
    pthread_mutex_lock(&survey->lock);
    uint32_t id = intern(&survey->paths, path, SLICE(""));
    if (id == survey->folders.count)
        ARRAY_PUSH(survey->folders, read_folder(root, path, most_others, &survey->storage));
    Contents contents = survey->folders.items[id];
    pthread_mutex_unlock(&survey->lock);
    return contents;
}

void survey_free(Survey *survey) {
    for (size_t i = 0; i < survey->folders.count; i++) {
        free(survey->folders.items[i].folders.items);
        free(survey->folders.items[i].sources.items);
    }
    free(survey->folders.items);
    interner_free(&survey->paths);
    arena_free(&survey->storage);
    free(survey);
}
