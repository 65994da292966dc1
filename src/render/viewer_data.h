/* The JSON that the viewer starts from. Its types are declared in assets/viewer. */
#pragma once

#include "render/picture.h"

void viewer_data_write(const Picture *picture, Writer *out);
