/* The files of assets/, which the build embeds. Each ends in NUL. */
#pragma once

extern const char asset_index_css[];
extern const char asset_index_html[];
extern const char asset_picture_css[];
extern const char asset_viewer_css[];
extern const char asset_viewer_js[];
