/* The paths to look for, and the frames that each would explain. */
#pragma once

#include "base/intern.h"
#include "model/frame.h"

typedef struct {
    Interner paths;          /* relative, with no `..`, and named as source files are */
    uint32_t *path_of_frame; /* INTERN_ABSENT if it wants none */
} Wanted;

/* The file of the frame's span. Of an absolute path, which tells of the machine, only the end that
 * spells the module is left. */
Slice file_without_machine(const Frame *frame);

/* A frame wants the file of its span. A module with no span at all wants A/B.hs if it is A.B.
 * `root_path` is for the spans that are absolute. */
Wanted wanted_by_frames(const Frames *frames, const char *root_path);
void wanted_free(Wanted *wanted);
