/* Reads the files that the search found, and gives each frame the one that suits it best. */
#pragma once

#include "source/fit.h"
#include "source/project.h"
#include "source/root.h"

typedef struct {
    FileId file; /* FILE_NONE if no file could be its own */
    Fit fit;
    /* The file is unlikely to be a namesake: it has another of the module's functions, or the
     * module has a name of several parts. */
    bool is_distinctive;
} Claim;

/* Adds the files to the project, and returns a new array by frame, or NULL if the search had no
 * hit. */
Claim *candidates_judge(Project *project, Root *root, const Profile *profile);
