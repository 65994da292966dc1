/* A thumbnail of the overview, the graph or both, as <svg> elements for an HTML page. It has no
 * text and takes at most a few kilobytes, whatever the profile, so that a page can hold a thousand.
 */
#pragma once

#include "render/picture.h"

void preview_write(const Picture *picture, Writer *out);
