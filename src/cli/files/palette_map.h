/* --cp: flamegraph.pl's file of `name->rgb(r,g,b)` lines, which keeps colours between pictures. */
#pragma once

#include "base/log.h"
#include "render/picture.h"

#define PALETTE_MAP "palette.map"

/* Gives functions the colours that the current folder's file has for them, and adds the others to
 * it. Runs in one folder take turns, so that none loses another's colours. */
bool palette_map_apply(Picture *picture, Log *log);
