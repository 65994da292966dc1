/* Pairs the frames of several builds of a program, one run after another.
 *
 * Functions that a person wrote match by module and label, wherever their lines have moved, and two
 * of one run never become one. Names that the compiler made up are numbered anew in each build, so
 * all with one stem become one frame: main5 and main7 are `main*`. The system's threads
 * match by name, and then in the order of their starts. */
#pragma once

#include "base/intern.h"
#include "model/profile.h"
#include "transform/namesakes.h"
#include "view/names.h"

/* Start with `(Matcher){.paired = frames}`, where those are a new profile's. */
typedef struct {
    Frames *paired; /* gains a frame for each function, as the first run that has it spells it */
    Interner keys;  /* a stem and a module */
    ARRAY(struct MatchGroup) groups; /* by key */
    Interner numbered;               /* written names that end in a digit, with their modules */
    Interner threads;                /* the labels of those in the first run that has any */
} Matcher;

/* Returns a new array, by frame of `profile`, of ids in `paired`. Nothing of the run is borrowed.
 * `names` is NULL unless folded stacks, which have no modules or spans, meet another format. Then
 * every run gives its names, and frames match by those alone. */
FrameId *match_frames(Matcher *matcher, const Profile *profile, const Names *names);

/* Leaves `paired` as it is. */
void matcher_free(Matcher *matcher);
