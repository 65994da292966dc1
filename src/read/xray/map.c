#include "read/xray/map.h"

#include <inttypes.h>

/* Higher bits of an id number a shared library, which has a map of its own. */
enum { FUNCTION_ID_BITS = 24 };

#ifdef WITH_DEMANGLER
/* From the C++ runtime, whose header is for C++ only. */
/* NOLINTNEXTLINE(bugprone-reserved-identifier) */
char *__cxa_demangle(const char *symbol, char *buffer, size_t *size, int *status);

static char *demangle(XrayMap *map, const char *symbol, Log *log) {
    (void)map, (void)log;
    return __cxa_demangle(symbol, NULL, NULL, NULL);
}
#else
static char *demangle(XrayMap *map, const char *symbol, Log *log) {
    if (!map->has_mangled_name)
        log_warning(log, (Place){map->path, 0},
                    "C++ names such as %s stay mangled, since this ghcflame was built without a "
                    "demangler: install g++ and build it again",
                    symbol);
    map->has_mangled_name = true;
    return NULL;
}
#endif

void xray_map_free(XrayMap *map) {
    free(map->functions.items);
    arena_free(&map->storage);
    *map = (XrayMap){0};
}

static FrameId plain_frame(Reader *reader, Slice label) {
    return frames_intern(&reader->profile->frames, &(Frame){.label = label});
}

static FrameId frame_of_function(XrayMap *map, Reader *reader, const XrayFunction *function) {
    if (!function->symbol.size) {
        if (!map->has_failed_lookup)
            log_warning(reader->log, (Place){map->path, 0},
                        "functions without symbols are shown by address; give the program as it "
                        "was before `strip`");
        map->has_failed_lookup = true;
        return plain_frame(reader,
                           arena_format(&map->storage, "@(%" PRIx64 ")", function->address));
    }
    /* A C name such as `f` would be taken for a type. */
    char *demangled = slice_starts_with(function->symbol, "_Z")
                          ? demangle(map, function->symbol.data, reader->log)
                          : NULL;
    FrameId frame = plain_frame(reader, demangled ? slice_of(demangled) : function->symbol);
    free(demangled);
    return frame;
}

FrameId xray_map_frame(XrayMap *map, Reader *reader, uint32_t id) {
    if (id && id <= map->functions.count) {
        XrayFunction *function = &map->functions.items[id - 1];
        if (function->frame == FRAME_NONE)
            function->frame = frame_of_function(map, reader, function);
        return function->frame;
    }
    Numeral label = numeral_append(numeral_of("#"), number_plain(id, 0).text);
    size_t known_frames = reader->profile->frames.count;
    FrameId frame = plain_frame(reader, numeral_slice(&label));
    if (map->path && frame == known_frames && id >> FUNCTION_ID_BITS == 0)
        reader_damage(reader, input_place(reader->input),
                      "the log has function %s but %s has only %zu, so another program wrote it",
                      label.text, map->path, map->functions.count);
    return frame;
}
