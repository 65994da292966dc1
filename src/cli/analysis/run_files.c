#include "cli/analysis/run_files.h"

#include "base/intern.h"

/* What precedes the extension and any .gz. It is empty if the path ends otherwise. */
static Slice stem_before(const char *path, const char *extension) {
    Slice stem = slice_of(path);
    if (slice_ends_with(stem, ".gz"))
        stem.size -= strlen(".gz");
    return slice_take(stem, slice_ends_with(stem, extension) ? stem.size - strlen(extension) : 0);
}

static bool are_of_one_run(const char *report, const char *heap) {
    Slice stem = stem_before(report, ".prof");
    return stem.size && slice_equals(stem, stem_before(heap, ".hp"));
}

static size_t shared_folder_size(const RunFiles *runs) {
    const char *first = runs->items[0].path;
    size_t size = strlen(first);
    for (size_t run = 1; run < runs->count; run++)
        while (strncmp(first, runs->items[run].path, size) != 0)
            size--;
    while (size && first[size - 1] != '/')
        size--;
    return size;
}

static void give_names(RunFiles *runs) {
    Interner distinct = {0};
    for (RunFile *run = runs->items; run < ARRAY_END(*runs); run++) {
        run->name = slice_basename(slice_of(input_name(run->path)));
        intern(&distinct, run->name, SLICE(""));
    }
    size_t shared = shared_folder_size(runs);
    for (size_t i = 0; distinct.keys.count < runs->count && i < runs->count; i++)
        runs->items[i].name = slice_of(input_name(runs->items[i].path + shared));
    interner_free(&distinct);
}

RunFiles run_files_of(const Sources *sources) {
    RunFiles runs = {0};
    ARRAY_PUSH(runs, (RunFile){sources->paths[0]});
    for (size_t i = 1; i < sources->count; i++) {
        const char *path = sources->paths[i];
        RunFile *last = &ARRAY_LAST(runs);
        if (!last->heap_path && are_of_one_run(last->path, path))
            last->heap_path = path;
        else if (are_of_one_run(path, last->path))
            *last = (RunFile){path, last->path};
        else
            ARRAY_PUSH(runs, (RunFile){path});
    }
    give_names(&runs);
    return runs;
}

static bool is_short_for(const char *at, Slice name) {
    size_t size = strlen(at);
    return size < name.size && slice_starts_with(name, at) && strchr("./", name.data[size]);
}

bool run_files_find(const RunFiles *runs, const char *at, RunId *run, Log *log) {
    RunId last = (RunId)runs->count - 1;
    size_t matches = 0;
    for (RunId id = 0; at && id <= last; id++) {
        const RunFile *file = &runs->items[id];
        bool is_exact = slice_is(file->name, at) || strcmp(file->path, at) == 0;
        if (is_exact || is_short_for(at, file->name)) {
            *run = id;
            matches++;
        }
        if (is_exact)
            return true;
    }
    if (!at || strcmp(at, "last") == 0 || strcmp(at, "first") == 0) {
        *run = at && strcmp(at, "first") == 0 ? 0 : last;
        return true;
    }
    return matches == 1 || LOG_ERROR(log, NOWHERE, "--at %s names %s; they go from %s to %s", at,
                                     matches ? "several runs" : "no run", runs->items[0].name.data,
                                     runs->items[last].name.data);
}
