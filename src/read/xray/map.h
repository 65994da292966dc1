/* The names of the functions in an XRay log, from the program that wrote it. */
#pragma once

#include "read/reader.h"

/* As both kinds of log, and the map, number them. A tail call exits first, so its callee becomes a
 * sibling. */
typedef enum { XRAY_ENTER, XRAY_EXIT, XRAY_TAIL_EXIT, XRAY_ENTER_WITH_ARGUMENT } XrayKind;

typedef struct {
    uint64_t address;
    Slice symbol; /* ends in NUL; empty if the program is stripped */
    FrameId frame;
    unsigned kinds; /* a bit for each kind of record that its patch points can write */
} XrayFunction;

/* All zeros is no map, which names each function by its id. */
typedef struct {
    const char *path;
    ARRAY(XrayFunction) functions; /* by id, less 1 */
    Arena storage;
    bool has_failed_lookup, has_mangled_name, is_refuted;
} XrayMap;

/* Free the map even if this fails. */
bool xray_map_load(XrayMap *map, const char *path, Log *log);
void xray_map_free(XrayMap *map);

/* An id that the program does not have is reported as damage. */
FrameId xray_map_frame(XrayMap *map, Reader *reader, uint32_t id);

/* A log has no mark of its program. The rest look for signs that it was another one. */

/* Says on the picture if the program was written after the log. */
void xray_map_notice_age(const char *path, Reader *reader);

static inline bool xray_map_allows(const XrayMap *map, uint32_t id, XrayKind kind) {
    return id > map->functions.count || map->functions.items[id - 1].kinds >> kind & 1;
}

/* Reports as damage a record that is not allowed. */
bool xray_map_refuse_kind(XrayMap *map, Reader *reader, uint32_t id, XrayKind kind);

/* Reports as damage a `main` that is called within another outermost function. */
void xray_map_check_callee(XrayMap *map, Reader *reader, uint32_t outermost, uint32_t callee);
