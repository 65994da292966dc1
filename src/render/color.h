/* Colours as 0xRRGGBB. */
#pragma once

#include "base/writer.h"

typedef uint32_t Color;

/* Hue in degrees; saturation and lightness from 0 to 1. */
Color color_from_hsl(double hue, double saturation, double lightness);

/* Moves towards white by a positive `amount` of the way, or towards black by a negative one. */
Color color_shade(Color color, double amount);

/* Whether white text is easier to read on it than dark text. */
bool color_is_dark(Color color);

/* Reads "#rrggbb". */
bool color_parse(Slice text, Color *color);

void write_color(Writer *writer, Color color);

/* The colours of a comparison, from the most shrunk through unchanged to the most grown. */
enum { CHANGE_LEVELS = 4, CHANGE_COLOR_COUNT = 2 * CHANGE_LEVELS + 1 };
extern const Color change_colors[CHANGE_COLOR_COUNT];

/* An index into change_colors. */
size_t change_position(uint64_t before, uint64_t after);
