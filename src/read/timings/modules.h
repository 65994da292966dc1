/* Tells apart a build's modules of one name, such as each executable's Main. A timing has only the
 * name, and whether that needs more is known only at the end. So each compilation of a module has a
 * node of its own until modules_name merges them. */
#pragma once

#include "base/intern.h"
#include "model/profile.h"
#include "read/timings/line.h"

#define NO_MODULE "(no module)"

typedef struct {
    Slice name;
    Slice owner;    /* its component, or else its source file; empty if nothing tells */
    NodeId node;    /* NODE_ROOT until it has a timing */
    PassCost inner; /* of the passes inside the one that has yet to end */
    bool is_sure;   /* the owner is from the path of one of its outputs */
    bool is_mixed;  /* several owners' lines came at once, as they can under `cabal -j` */
} Compilation;

/* All zeros is a build that has not begun. */
typedef struct {
    ARRAY(Compilation) compilations;
    Interner keys;                   /* a module's name and a line's origin */
    ARRAY(struct ModuleState) state; /* by key */
    Interner origins;
    ARRAY(Slice) components; /* by origin: what it is building */
    Arena storage;
} Modules;

/* Takes a line that is no timing, since some say whose timings follow. */
void modules_note_progress(Modules *modules, Slice text);

/* The longest end of a path such as "build/Data/Map.hi" that names a module seen before. */
Slice modules_find_interface(const Modules *modules, const PassLine *line);

/* The index of the compilation of this module that the timing belongs to. It has a node. */
uint32_t modules_place(Modules *modules, Profile *profile, Slice name, const PassLine *line);

/* Gives the modules their frames and finishes the profile. Its columns and metrics move. */
void modules_name(const Modules *modules, Profile *profile);

/* Whether the frame holds several modules of one name. */
bool module_is_mixed(const Frame *frame);

void modules_free(Modules *modules);
