#include "read/timings/layout.h"

static Slice shift_name(Slice *path) {
    size_t size = 0;
    while (size < path->size && path->data[size] != '/' && path->data[size] != '\\')
        size++;
    Slice name = slice_take(*path, size);
    *path = slice_drop(*path, size + 1);
    return name;
}

Slice package_without_version(Slice package) {
    size_t dash = slice_find_last(package, '-');
    bool has_version = dash + 1 < package.size && is_digit(package.data[dash + 1]);
    return slice_take(package, has_version ? dash : 0);
}

/* An older stack names the folder after the Cabal library. */
static bool is_compiler(Slice name) {
    Slice tool = slice_split(&name, '-');
    return (slice_starts_with(tool, "ghc") || slice_is(tool, "Cabal")) && name.size &&
           is_digit(name.data[0]);
}

/* Where a package is built as a whole, only the folder of its objects names an executable. */
static Slice component_of_objects(Slice path) {
    Slice name = shift_name(&path);
    return slice_ends_with(shift_name(&path), "-tmp") ? name : SLICE("");
}

static bool parse_after_compiler(Slice path, Slice rest, BuildPath *parsed) {
    Slice name = shift_name(&rest);
    parsed->package = package_without_version(name);
    if (parsed->package.size) {
        name = shift_name(&rest);
        if (name.size == 1) {
            parsed->component = shift_name(&rest);
            name = shift_name(&rest);
        }
        if (slice_is(name, "noopt") || slice_is(name, "opt"))
            name = shift_name(&rest);
    }
    if (!slice_is(name, "build"))
        return false;
    parsed->folder = slice_between(path.data, name.data);
    if (!parsed->component.size)
        parsed->component = component_of_objects(rest);
    if (!parsed->package.size)
        parsed->project = slice_take(parsed->project, slice_find(parsed->project, ".stack-work"));
    return true;
}

bool build_path_parse(Slice path, BuildPath *parsed) {
    for (Slice rest = path; rest.size;) {
        Slice name = shift_name(&rest);
        *parsed = (BuildPath){slice_between(path.data, name.data), name};
        if (is_compiler(name) && parse_after_compiler(path, rest, parsed))
            return true;
    }
    *parsed = (BuildPath){0};
    return false;
}

Slice component_name(Slice package, Slice component, Arena *storage) {
    Slice between = package.size && component.size ? SLICE(":") : SLICE("");
    Slice name = arena_join(storage, (Slice[]){package, between, component}, 3);
    return name.size ? name : SLICE("library");
}

Slice source_stem(Slice path) {
    while (slice_starts_with(path, "./") || slice_starts_with(path, "../"))
        shift_name(&path);
    Slice name = slice_basename(path);
    return slice_take(path, path.size - name.size + slice_find(name, "."));
}
