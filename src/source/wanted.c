#include "source/wanted.h"

#include "base/writer.h"
#include "source/survey.h"
#include "view/names.h"

static Slice respell(Writer *out, Slice text, char separator) {
    out->size = 0;
    write_slice(out, text);
    for (size_t i = 0; i < out->size; i++)
        if (out->data[i] == separator)
            out->data[i] = '/';
    return writer_contents(out);
}

static Slice path_of_module(Writer *out, Slice module) {
    respell(out, module, '.');
    write_text(out, ".hs");
    return writer_contents(out);
}

/* A package may keep its source beside itself, in ../common, so what follows the dots is sought. */
static Slice without_dots(Slice path) {
    for (size_t dots; (dots = slice_find(path, "./")) < path.size;)
        path = slice_drop(path, dots + strlen("./"));
    return path;
}

static bool is_absolute(Slice path) {
    Slice after_drive = slice_drop(path, 1);
    return slice_starts_with(path, "/") || slice_starts_with(after_drive, ":/") ||
           slice_starts_with(after_drive, ":\\");
}

Slice file_without_machine(const Frame *frame) {
    Slice path = frame_file(frame);
    if (!is_absolute(path))
        return path;
    Slice kept = slice_basename(path);
    for (Slice module = haskell_module(frame); slice_contains(module, ".");) {
        module = slice_take(module, slice_find_last(module, '.'));
        Slice folder = slice_basename(slice_between(path.data, kept.data - 1));
        if (!folder.size || folder.data == path.data ||
            !slice_equals(folder, slice_drop(module, module.size - folder.size)))
            break;
        kept = slice_between(folder.data, slice_end(path));
    }
    return kept;
}

/* `real_root` ends in a slash. Of a path on another machine, only the module's part is of use. */
static Slice path_of_span(Writer *out, const Frame *frame, const char *real_root) {
    Slice path = respell(out, frame_file(frame), '\\');
    if (slice_starts_with(path, real_root))
        return without_dots(slice_drop(path, strlen(real_root)));
    if (!is_absolute(path))
        return without_dots(path);
    Slice own = path_of_module(out, haskell_module(frame));
    bool is_modules = slice_equals(slice_basename(frame_file(frame)), slice_basename(own));
    return is_modules ? own : SLICE("");
}

static uint32_t want_path(Wanted *wanted, Slice path) {
    return is_named_as_source(path) ? intern(&wanted->paths, path, SLICE("")) : INTERN_ABSENT;
}

static void want_spans(Wanted *wanted, const Frames *frames, const char *real_root,
                       Interner *modules) {
    Writer scratch = {0};
    const Frame *previous = NULL;
    uint32_t path = INTERN_ABSENT;
    for (FrameId id = 0; id < frames->count; id++) {
        const Frame *frame = &frames->items[id];
        if (!frame->first_line)
            continue;
        if (!previous || !slice_equals(frame_file(frame), frame_file(previous)) ||
            !slice_equals(frame->module, previous->module)) {
            path = want_path(wanted, path_of_span(&scratch, frame, real_root));
            intern(modules, frame->module, SLICE(""));
        }
        previous = frame;
        wanted->path_of_frame[id] = path;
    }
    writer_free(&scratch);
}

static void want_modules(Wanted *wanted, const Frames *frames, const Interner *with_spans) {
    Writer scratch = {0};
    Slice previous = SLICE("");
    uint32_t path = INTERN_ABSENT;
    for (FrameId id = 0; id < frames->count; id++) {
        if (frames->items[id].first_line)
            continue;
        Slice module = haskell_module(&frames->items[id]);
        if (!slice_equals(module, previous)) {
            bool is_wanted =
                module.size && intern_find(with_spans, module, SLICE("")) == INTERN_ABSENT;
            path = is_wanted ? want_path(wanted, path_of_module(&scratch, module)) : INTERN_ABSENT;
        }
        previous = module;
        wanted->path_of_frame[id] = path;
    }
    writer_free(&scratch);
}

Wanted wanted_by_frames(const Frames *frames, const char *root_path) {
    Wanted wanted = {.path_of_frame = NEW_ARRAY(uint32_t, frames->count)};
    Interner modules = {0};
    char *real = realpath(root_path, NULL);
    Slice real_root = arena_format(&modules.storage, "%s/", real ? real : root_path);
    want_spans(&wanted, frames, real_root.data, &modules);
    want_modules(&wanted, frames, &modules);
    free(real);
    interner_free(&modules);
    return wanted;
}

void wanted_free(Wanted *wanted) {
    interner_free(&wanted->paths);
    free(wanted->path_of_frame);
    *wanted = (Wanted){0};
}
