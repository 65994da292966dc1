#include "read/xray/map.h"

#include <inttypes.h>
#include <sys/stat.h>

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

void xray_map_notice_age(const char *path, Reader *reader) {
    struct stat program;
    struct stat log;
    if (stat(path, &program) == 0 && stat(reader->input->name, &log) == 0 && S_ISREG(log.st_mode) &&
        program.st_mtime > log.st_mtime)
        profile_notice(reader->profile,
                       "%s is newer than the log. If its code has changed, the names are wrong.",
                       slice_basename(slice_of(path)).data);
}

static bool refute(XrayMap *map, Reader *reader, uint32_t id, const char *deed) {
    if (map->is_refuted)
        return true;
    map->is_refuted = true;
    FrameId frame = xray_map_frame(map, reader, id);
    Slice name = reader->profile->frames.items[frame].label;
    return reader_damage(reader, input_place(reader->input),
                         "function #%" PRIu32 " %s in the log, which `%s` in %s cannot do, so "
                         "another program or another build wrote it",
                         id, deed, name.data, map->path);
}

bool xray_map_refuse_kind(XrayMap *map, Reader *reader, uint32_t id, XrayKind kind) {
    static const char *const deeds[] = {[XRAY_ENTER] = "is entered",
                                        [XRAY_EXIT] = "returns",
                                        [XRAY_TAIL_EXIT] = "makes a tail call",
                                        [XRAY_ENTER_WITH_ARGUMENT] = "records an argument"};
    return refute(map, reader, id, deeds[kind]);
}

static Slice symbol_of(const XrayMap *map, uint32_t id) {
    return id <= map->functions.count ? map->functions.items[id - 1].symbol : SLICE("");
}

/* C lets `main` be called again, and the linker's --wrap puts a __wrap_main around it. */
void xray_map_check_callee(XrayMap *map, Reader *reader, uint32_t outermost, uint32_t callee) {
    if (slice_is(symbol_of(map, callee), "main") &&
        !slice_ends_with(symbol_of(map, outermost), "main"))
        refute(map, reader, callee, "is called by another");
}
