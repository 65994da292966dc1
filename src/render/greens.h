/* The user's code is green, and each of their modules has a green of its own. */
#pragma once

#include "base/intern.h"
#include "render/color.h"
#include "render/families.h"

/* Of Main, and of code whose module is not known. */
#define COLOR_USER 0x86D68C

typedef struct {
    Interner modules; /* all the user's but Main */
    Color *colors;    /* by module */
    Families listed;  /* the largest, for the legend; none unless most of the picture is theirs */
} Greens;

Greens greens_of_picture(const Subject *subject, const Layout *layout);
void greens_free(Greens *greens);

Color greens_color(const Greens *greens, Slice module);

/* An index into `listed`, or NO_FAMILY. */
int greens_find(const Greens *greens, Slice module);
