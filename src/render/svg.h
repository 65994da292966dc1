/* The SVG document. */
#pragma once

#include "render/picture.h"

typedef enum {
    SVG_INTERACTIVE, /* with tooltips, the viewer and its data */
    SVG_PLAIN,       /* only what is seen, for other renderers */
} SvgKind;

void svg_write(const Picture *picture, SvgKind kind, Writer *out);
