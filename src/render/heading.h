/* What stands above the graph: title, totals, notices and legend. */
#pragma once

#include "render/picture.h"

/* Writes SVG elements from the top of the picture down, and returns the height they take. */
double heading_write(const Picture *picture, Writer *out);
