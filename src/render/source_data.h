/* What the viewer is told of the user's files. assets/viewer/data/source.js describes it. */
#pragma once

#include "io/json.h"
#include "render/packing.h"

/* Writes null unless links or lines were asked for, since even a path may be private. */
void source_data_write(JsonWriter *json, const Subject *subject, const Packing *packing);
