#include "render/color.h"

#include <stdlib.h>

static Color from_channels(const double channels[3]) {
    Color color = 0;
    for (int i = 0; i < 3; i++)
        color = color << 8 | (Color)(channels[i] * 255 +
                                     0.5); // NOLINT(bugprone-incorrect-roundings): never negative
    return color;
}

static double channel_of(Color color, int index) {
    return (color >> (16 - 8 * index) & 0xFF) / 255.0;
}

static double clamp(double value, double least, double most) {
    if (value < least)
        return least;
    return value > most ? most : value;
}

Color color_from_hsl(double hue, double saturation, double lightness) {
    static const double primary_hues[3] = {0, 120, 240};
    double reach = saturation * (lightness < 0.5 ? lightness : 1 - lightness);
    double channels[3];
    for (int i = 0; i < 3; i++) {
        double distance = hue > primary_hues[i] ? hue - primary_hues[i] : primary_hues[i] - hue;
        distance = distance > 180 ? 360 - distance : distance;
        channels[i] = lightness + reach * clamp((90 - distance) / 30, -1, 1);
    }
    return from_channels(channels);
}

Color color_shade(Color color, double amount) {
    double channels[3];
    for (int i = 0; i < 3; i++) {
        double channel = channel_of(color, i);
        channels[i] = channel + amount * (amount > 0 ? 1 - channel : channel);
    }
    return from_channels(channels);
}

bool color_is_dark(Color color) {
    static const double weights[3] = {0.2126, 0.7152, 0.0722};
    double luminance = 0;
    for (int i = 0; i < 3; i++)
        luminance += weights[i] * channel_of(color, i) * channel_of(color, i);
    return luminance < 0.22;
}

bool color_parse(Slice text, Color *color) {
    char digits[7] = {0};
    if (text.size != 7 || text.data[0] != '#')
        return false;
    memcpy(digits, text.data + 1, 6);
    *color = (Color)strtoul(digits, NULL, 16);
    return strspn(digits, "0123456789abcdefABCDEF") == 6;
}

void write_color(Writer *writer, Color color) {
    write_byte(writer, '#');
    for (int shift = 20; shift >= 0; shift -= 4)
        write_byte(writer, "0123456789abcdef"[color >> shift & 0xF]);
}

/* Blue and orange-red stay apart under every common kind of colour blindness. */
const Color change_colors[CHANGE_COLOR_COUNT] = {0x5E9FE0, 0x85B7E9, 0xABCDF0, 0xCFE1F4, 0xE3E2DE,
                                                 0xF8DCC8, 0xF8C19E, 0xF5A173, 0xEE7C4E};

size_t change_position(uint64_t before, uint64_t after) {
    static const double thresholds[CHANGE_LEVELS] = {0.02, 0.1, 0.25, 0.5};
    bool grew = after > before;
    uint64_t larger = grew ? after : before;
    double share = larger ? (double)(grew ? after - before : before - after) / (double)larger : 0;
    size_t level = 0;
    while (level < CHANGE_LEVELS && share >= thresholds[level])
        level++;
    return grew ? CHANGE_LEVELS + level : CHANGE_LEVELS - level;
}
