/* Picks the latest build's files from those in a folder. GHC replaces a module's file when it
 * compiles that again, but nothing removes the file of a module that is gone, and each compiler,
 * level of optimisation and version of a package has a folder of its own. */
#pragma once

#include "base/log.h"
#include "model/profile.h"
#include "read/timings/layout.h"

#include <time.h>

typedef struct {
    const char *path;
    Slice owner; /* its component, or else its source file */

    Slice stem;      /* its source file, from the folder that was given */
    BuildPath build; /* all zeros outside the folders of cabal and stack */
    time_t written;
    uint8_t way; /* a bit for each of -prof, -threaded and the like */
} Dump;

typedef struct {
    Dump *items;
    size_t count;
    Arena storage;
} Dumps;

/* `paths` all start with `folder`, and are borrowed. A notice names what is left out. */
Dumps dumps_of_latest_build(const char *folder, const char *const *paths, size_t count,
                            Profile *profile, Log *log);

void dumps_free(Dumps *dumps);
