#include "cli/run_names.h"

#include "base/intern.h"

static size_t shared_folder_size(const Sources *sources) {
    const char *first = sources->paths[0];
    size_t size = strlen(first);
    for (size_t run = 1; run < sources->count; run++)
        while (strncmp(first, sources->paths[run], size) != 0)
            size--;
    while (size && first[size - 1] != '/')
        size--;
    return size;
}

Slice *run_names_new(const Sources *sources) {
    Slice *names = NEW_ARRAY(Slice, sources->count);
    Interner distinct = {0};
    for (size_t run = 0; run < sources->count; run++) {
        names[run] = slice_basename(slice_of(input_name(sources->paths[run])));
        intern(&distinct, names[run], SLICE(""));
    }
    size_t shared = shared_folder_size(sources);
    for (size_t run = 0; distinct.keys.count < sources->count && run < sources->count; run++)
        names[run] = slice_of(input_name(sources->paths[run] + shared));
    interner_free(&distinct);
    return names;
}

static bool is_short_for(const char *at, Slice name) {
    size_t size = strlen(at);
    return size < name.size && slice_starts_with(name, at) && strchr("./", name.data[size]);
}

bool run_names_find(const Slice *names, const Sources *sources, const char *at, RunId *run,
                    Log *log) {
    RunId last = (RunId)sources->count - 1;
    size_t matches = 0;
    for (RunId id = 0; at && id <= last; id++) {
        bool is_exact = slice_is(names[id], at) || strcmp(sources->paths[id], at) == 0;
        if (is_exact || is_short_for(at, names[id])) {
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
    return matches == 1 ||
           LOG_ERROR(log, NOWHERE, "--at %s names %s; they go from %s to %s", at,
                     matches ? "several runs" : "no run", names[0].data, names[last].data);
}
