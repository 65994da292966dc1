/* The picture as PNG or PDF: librsvg's rendering of the plain SVG. A failure writes nothing. */
#pragma once

#include "base/log.h"
#include "render/picture.h"

bool export_png(const Picture *picture, Writer *out, Log *log);
bool export_pdf(const Picture *picture, Writer *out, Log *log);
