/* The part of the viewer's data that has times: tracks, markers and the heap's size. */
#pragma once

#include "io/json.h"
#include "render/packing.h"

void viewer_tracks_write(JsonWriter *json, const Packing *packing);
