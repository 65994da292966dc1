/* The names of the functions in an XRay log, from the program that wrote it. */
#pragma once

#include "read/reader.h"

typedef struct {
    uint64_t address;
    Slice symbol; /* ends in NUL; empty if the program is stripped */
    FrameId frame;
} XrayFunction;

/* All zeros is no map, which names each function by its id. */
typedef struct {
    const char *path;
    ARRAY(XrayFunction) functions; /* by id, less 1 */
    Arena storage;
    bool has_failed_lookup, has_mangled_name;
} XrayMap;

/* Free the map even if this fails. */
bool xray_map_load(XrayMap *map, const char *path, Log *log);
void xray_map_free(XrayMap *map);

/* An id that the program does not have is reported as damage. */
FrameId xray_map_frame(XrayMap *map, Reader *reader, uint32_t id);
