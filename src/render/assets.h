/* The files of assets/, which the build embeds. Each ends in NUL. */
#pragma once

#include "base/slice.h"

extern const Slice asset_index_css;
extern const Slice asset_index_html;
extern const Slice asset_picture_css;
extern const Slice asset_viewer_css;
extern const Slice asset_viewer_js;
