/* The palettes that flamegraph.pl users know by name. Each picks a range of hues for a frame. */
#pragma once

#include "render/color.h"
#include "view/names.h"

typedef struct HueScheme HueScheme;

/* The name of the scheme at this position, or NULL past the last. */
const char *hue_scheme_name(size_t index);

/* NULL if there is no such scheme. */
const HueScheme *hue_scheme_find(const char *name);

/* `hash` picks the colour within the frame's range. */
Color hue_scheme_color(const HueScheme *scheme, const Name *name, uint64_t hash);
