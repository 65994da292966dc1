/* Each frame's colour, and the legend that explains them. */
#pragma once

#include "layout/layout.h"
#include "render/color.h"

#define PALETTE_GHC "ghc"

enum { NO_LEGEND = -1 };

enum { COLOR_COLLECTOR = 0xDB766D, COLOR_IDLE = 0xE4E5E3 };

typedef struct {
    Color color;
    int legend; /* an index into the legend, or NO_LEGEND */
} Paint;

typedef struct {
    Slice name;
    Color color;
} LegendEntry;

typedef struct {
    Paint *paints; /* by frame */
    ARRAY(LegendEntry) legend;
} Palette;

/* The name of the palette at this position, or NULL past the last. */
const char *palette_name(size_t index);

/* `name` is NULL for the one that suits the profile. A frame's shade follows from its name and
 * `seed`. The legend lists only what `layout` shows. */
Palette palette_build(const Subject *subject, const Layout *layout, const char *name,
                      uint64_t seed);
void palette_free(Palette *palette);
