/* The part of the viewer's data that describes its metrics and their columns. */
#pragma once

#include "io/json.h"
#include "render/packing.h"
#include "render/picture.h"

void viewer_metrics_write(JsonWriter *json, const Picture *picture, const Packing *packing);

static inline void json_put_color(JsonWriter *json, const char *key, Color color) {
    write_format(json_start_value(json, key), "\"#%06x\"", color);
}
