/* The overview as SVG elements: stacked bands, axes, markers, the chosen moment and the key. */
#pragma once

#include "render/picture.h"

void overview_write(const Picture *picture, double top, Writer *out);
