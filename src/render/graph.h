/* The graph itself as SVG elements: frames, and for a timed chart its axis and lanes. */
#pragma once

#include "render/picture.h"

void graph_write(const Picture *picture, double top, bool has_tooltips, Writer *out);
