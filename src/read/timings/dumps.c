#include "read/timings/dumps.h"

#include "base/intern.h"
#include "base/number.h"
#include "io/input.h"
#include "read/timings/timings.h"

#include <sys/stat.h>

enum { MOST_NAMED = 4, HOUR = 3600, WAY_PROFILED = 1 };

typedef struct {
    Dumps dumps;
    Interner left_out; /* as the notice calls them */
    Log *log;
} Choice;

/* 0 if there is no such file. */
static time_t time_written(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? status.st_mtime : 0;
}

static const char *file_of_build(Choice *choice, const Dump *dump, const char *name) {
    return arena_join(&choice->dumps.storage, (Slice[]){dump->build.folder, slice_of(name)}, 2)
        .data;
}

/* Cabal does that again whenever the flags, the ways or the list of modules change. */
static time_t time_configured(Choice *choice, const Dump *dump) {
    return dump->build.folder.size ? time_written(file_of_build(choice, dump, "setup-config")) : 0;
}

/* From the "thr_p" of Main.thr_p.dump-timings. A "dyn" file only completes another way's. */
static uint8_t way_of(Slice name) {
    static const char *const tags[] = {"p", "thr", "debug", "l"}; /* by bit */
    name = slice_take(name, slice_find_last(name, '.'));
    unsigned way = 0;
    for (Slice rest = slice_drop(name, slice_find_last(name, '.') + 1); rest.size;) {
        Slice tag = slice_split(&rest, '_');
        for (unsigned bit = 0; bit < COUNT_OF(tags); bit++)
            way |= (unsigned)slice_is(tag, tags[bit]) << bit;
    }
    return (uint8_t)way;
}

/* `top` is the given folder's whole path, which holds some of the layout if that is a subfolder. */
static Dump describe(const char *path, Slice top, Slice below, Arena *storage) {
    below = slice_drop(below, slice_starts_with(below, "/"));
    Dump dump = {path, .stem = source_stem(below), .written = time_written(path),
                 .way = way_of(slice_basename(below))};
    dump.owner = dump.stem;
    if (!build_path_parse(arena_join(storage, (Slice[]){top, SLICE("/"), below}, 3), &dump.build))
        return dump;
    Slice package = dump.build.package;
    if (!package.size) { /* stack's is known only by its folder */
        package = slice_drop(dump.build.project, top.size + 1);
        package.size -= package.size > 0;
    }
    dump.owner = component_name(package, dump.build.component, storage);
    return dump;
}

static void leave_out(Choice *choice, Dump *dump, Slice name, const char *words) {
    intern(&choice->left_out, name, slice_of(words));
    dump->path = NULL;
}

static void close_gaps(Dumps *dumps) {
    size_t kept = 0;
    for (size_t i = 0; i < dumps->count; i++)
        if (dumps->items[i].path)
            dumps->items[kept++] = dumps->items[i];
    dumps->count = kept;
}

/* A new array: for each dump, the latest of those with the same key. */
static const Dump **latest_by(const Dumps *dumps, InternKey (*key_of)(const Dump *)) {
    Interner keys = {0};
    uint32_t *ids = NEW_ARRAY(uint32_t, dumps->count);
    const Dump **latest = NEW_ZEROED(const Dump *, dumps->count);
    for (size_t i = 0; i < dumps->count; i++) {
        InternKey key = key_of(&dumps->items[i]);
        ids[i] = intern(&keys, key.first, key.second);
        if (!latest[ids[i]] || dumps->items[i].written >= latest[ids[i]]->written)
            latest[ids[i]] = &dumps->items[i];
    }
    for (size_t i = dumps->count; i--;) /* no id is above its index */
        latest[i] = latest[ids[i]];
    free(ids);
    interner_free(&keys);
    return latest;
}

static InternKey by_project(const Dump *dump) {
    return (InternKey){dump->build.project};
}

static InternKey by_owner(const Dump *dump) {
    return (InternKey){dump->owner};
}

static InternKey by_source(const Dump *dump) {
    return (InternKey){dump->stem};
}

static void keep_latest_compiler(Choice *choice) {
    const Dump **latest = latest_by(&choice->dumps, by_project);
    for (size_t i = 0; i < choice->dumps.count; i++) {
        Dump *dump = &choice->dumps.items[i];
        if (!slice_equals(dump->build.compiler, latest[i]->build.compiler))
            leave_out(choice, dump, dump->build.compiler, "'s build");
    }
    free(latest);
}

static void keep_latest_configuration(Choice *choice) {
    const Dump **latest = latest_by(&choice->dumps, by_owner);
    for (size_t i = 0; i < choice->dumps.count; i++) {
        Dump *dump = &choice->dumps.items[i];
        if (!slice_equals(dump->build.folder, latest[i]->build.folder))
            leave_out(choice, dump, dump->owner, "'s earlier build");
    }
    free(latest);
}

static const char *words_for_way(unsigned way, unsigned latest) {
    if (!((way ^ latest) & WAY_PROFILED))
        return " with another runtime";
    return way & WAY_PROFILED ? " with profiling" : " without profiling";
}

/* A profiling build compiles a library in both ways, the plain one first. */
static bool goes_with(const Dump *dump, const Dump *latest) {
    bool is_of_library = dump->build.folder.size && !strstr(dump->path, "-tmp/");
    return dump->way == latest->way || (is_of_library && (dump->way | WAY_PROFILED) == latest->way);
}

/* GHC writes a file each time it runs, so a component's latest tells its way. A module that was not
 * timed in that way keeps its own latest. */
static void keep_latest_ways(Choice *choice) {
    const Dump **latest = latest_by(&choice->dumps, by_owner);
    const Dump **latest_of_source = latest_by(&choice->dumps, by_source);
    Interner timed = {0};
    for (size_t i = 0; i < choice->dumps.count; i++)
        if (goes_with(&choice->dumps.items[i], latest[i]))
            intern(&timed, choice->dumps.items[i].stem, SLICE(""));
    for (size_t i = 0; i < choice->dumps.count; i++) {
        Dump *dump = &choice->dumps.items[i];
        bool is_timed = intern_find(&timed, dump->stem, SLICE("")) != INTERN_ABSENT;
        const Dump *model = is_timed ? latest[i] : latest_of_source[i];
        if (!goes_with(dump, model))
            leave_out(choice, dump, dump->build.folder.size ? dump->owner : SLICE("the build"),
                      words_for_way(dump->way, model->way));
    }
    interner_free(&timed);
    free(latest);
    free(latest_of_source);
}

/* Cabal's record of the files that it watches is binary. Each path in it follows its length, which
 * is some NULs and a byte. */
static void read_sources(Choice *choice, const char *path, Interner *sources) {
    if (!time_written(path))
        return;
    Input input;
    if (input_open(&input, path, choice->log))
        for (Slice rest = input_peek(&input, MAX_LINE_SIZE); rest.size;) {
            Slice text = slice_drop(slice_split(&rest, '\0'), 1);
            text = slice_take(text, slice_find(text, ".lhs") + 1);
            text = slice_take(text, slice_find(text, ".hs") + 1);
            if (slice_ends_with(text, "."))
                intern(sources, source_stem(text), SLICE(""));
        }
    input_close(&input);
}

/* A dump's path ends with that of its source. Generated source lies beside it. */
static bool has_source(Choice *choice, const Dump *dump, const Interner *sources) {
    Slice path = slice_of(dump->path);
    Slice stem = source_stem(path);
    for (Slice end = stem; end.size; slice_split(&end, '/'))
        if (intern_find(sources, end, SLICE("")) != INTERN_ABSENT)
            return true;
    Slice parts[] = {slice_between(path.data, slice_end(stem)), SLICE(".hs")};
    return slice_is(slice_basename(stem), OUTSIDE_MODULES) ||
           time_written(arena_join(&choice->dumps.storage, parts, COUNT_OF(parts)).data);
}

/* The source tree is not consulted, since the folder may be a copy from an older commit. A module
 * that the .cabal file forgets to list stays if it was compiled since the configuration. */
static void keep_present_modules(Choice *choice) {
    Interner sources = {0};
    Slice folder = SLICE("");
    time_t configured = 0;
    for (size_t i = 0; i < choice->dumps.count; i++) {
        Dump *dump = &choice->dumps.items[i];
        if (!slice_equals(dump->build.folder, folder)) {
            folder = dump->build.folder;
            configured = time_configured(choice, dump);
            interner_free(&sources);
            if (configured)
                read_sources(choice, file_of_build(choice, dump, "cache/build"), &sources);
        }
        if (sources.keys.count && dump->written < configured && !has_source(choice, dump, &sources))
            leave_out(choice, dump, slice_basename(dump->stem), " (removed)");
    }
    interner_free(&sources);
}

static void notice_left_out(const Interner *left_out, Profile *profile) {
    size_t count = left_out->keys.count;
    Slice list = SLICE("");
    for (size_t i = 0; i < count && i < MOST_NAMED; i++) {
        InternKey key = left_out->keys.items[i];
        list = arena_join(&profile->storage,
                          (Slice[]){list, i ? SLICE(", ") : SLICE(""), key.first, key.second}, 4);
    }
    if (count > MOST_NAMED)
        list = arena_format(&profile->storage, "%s and %zu more", list.data, count - MOST_NAMED);
    if (count)
        profile_notice(profile, "Left out as out of date: %s.", list.data);
}

/* No file tells that a whole component is gone, or a module of a build that is not cabal's. */
static void notice_age(const Dumps *dumps, Profile *profile) {
    time_t first = dumps->count ? dumps->items[0].written : 0;
    time_t last = first;
    for (size_t i = 0; i < dumps->count; i++) {
        time_t written = dumps->items[i].written;
        first = written < first ? written : first;
        last = written > last ? written : last;
    }
    uint64_t hours = (uint64_t)(last - first) / HOUR;
    if (hours >= 2)
        profile_notice(profile,
                       "The files were written over %s hours, so some may be of code that is gone.",
                       number_grouped(hours, 0).text);
}

Dumps dumps_of_latest_build(const char *folder, const char *const *paths, size_t count,
                            Profile *profile, Log *log) {
    static void (*const steps[])(Choice *) = {keep_latest_compiler, keep_latest_configuration,
                                              keep_latest_ways, keep_present_modules};
    Choice choice = {{NEW_ARRAY(Dump, count), count}, .log = log};
    char *resolved = realpath(folder, NULL);
    for (size_t i = 0; i < count; i++)
        choice.dumps.items[i] =
            describe(paths[i], slice_of(resolved ? resolved : folder),
                     slice_of(paths[i] + strlen(folder)), &choice.dumps.storage);
    free(resolved);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        steps[i](&choice);
        close_gaps(&choice.dumps);
    }
    notice_left_out(&choice.left_out, profile);
    notice_age(&choice.dumps, profile);
    interner_free(&choice.left_out);
    return choice.dumps;
}

void dumps_free(Dumps *dumps) {
    free(dumps->items);
    arena_free(&dumps->storage);
}
