#include "render/bands.h"

static const Color rest_color = 0xD3D6DB;
static const Color companion_color = 0xA9B4C4;
static const Color warm_color = 0xF3A565;

/* Light enough for dark labels, and neighbours differ in lightness as well as in hue. */
static const Color function_colors[] = {0xF5A35C, 0x7DB2F0, 0x86D18C, 0xC9A0EE, 0xF2D35B,
                                        0x62CBD0, 0xF49BBE, 0xB5C76A, 0xD0A988, 0x9CA3E6};

static uint8_t add_band(Bands *bands, Band band) {
    ARRAY_PUSH(bands->list, band);
    return (uint8_t)(bands->list.count - 1);
}

enum { LAYER_PROGRAM, LAYER_COLLECTOR, LAYER_IDLE, LAYER_COUNT };

static int layer_of(const Frame *frame) {
    if (frame_is_idle(frame))
        return LAYER_IDLE;
    return frame_is_collector(frame) ? LAYER_COLLECTOR : LAYER_PROGRAM;
}

static Color color_of_function(const Frame *frame, size_t rank, size_t *collectors) {
    if (frame_is_idle(frame))
        return COLOR_IDLE;
    if (frame_is_collector(frame))
        return color_shade(COLOR_COLLECTOR, 0.3 * (double)((*collectors)++ % 3));
    return function_colors[rank];
}

static void add_functions(Bands *bands, const Subject *subject, const Palette *palette,
                          bool keeps_colors) {
    FrameList leading = series_leading_frames(subject, COUNT_OF(function_colors));
    size_t collectors = 0;
    bands->are_functions = true;
    add_band(bands, (Band){SLICE("All others"), rest_color, FRAME_NONE});
    for (int layer = 0; layer < LAYER_COUNT; layer++) {
        for (size_t i = 0; i < leading.count; i++) {
            FrameId id = leading.items[i];
            const Frame *frame = &subject->profile->frames.items[id];
            if (layer_of(frame) != layer)
                continue;
            Color color = keeps_colors
                              ? palette->paints[id].color
                              : color_of_function(frame, leading.count - 1 - i, &collectors);
            bands->of_frame[id] = add_band(
                bands, (Band){subject->names->items[id].shown, color, id, layer == LAYER_IDLE});
        }
    }
    free(leading.items);
}

/* They go on top, whatever the palette. */
static void add_collector_and_idle(Bands *bands, const Frames *frames) {
    uint8_t collector = add_band(bands, (Band){SLICE("GC"), COLOR_COLLECTOR, FRAME_NONE});
    uint8_t idle = add_band(bands, (Band){SLICE("Idle"), COLOR_IDLE, FRAME_NONE, true});
    for (size_t frame = 0; frame < frames->count; frame++) {
        if (frame_is_collector(&frames->items[frame]))
            bands->of_frame[frame] = collector;
        else if (frame_is_idle(&frames->items[frame]))
            bands->of_frame[frame] = idle;
    }
}

static void add_legend(Bands *bands, const Frames *frames, const Palette *palette) {
    for (size_t i = 0; i < palette->legend.count; i++)
        add_band(bands,
                 (Band){palette->legend.items[i].name, palette->legend.items[i].color, FRAME_NONE});
    bool has_legend = palette->legend.count > 0;
    uint8_t rest = add_band(bands, (Band){has_legend ? SLICE("All others") : SLICE("All code"),
                                          has_legend ? rest_color : warm_color, FRAME_NONE});
    for (size_t frame = 0; frame < frames->count; frame++) {
        int entry = palette->paints[frame].legend;
        bands->of_frame[frame] = entry == NO_LEGEND ? rest : (uint8_t)entry;
    }
    add_collector_and_idle(bands, frames);
}

Bands bands_of_subject(const Subject *subject, const Palette *palette, bool keeps_colors) {
    const Frames *frames = &subject->profile->frames;
    Bands bands = {.of_frame = NEW_ZEROED(uint8_t, frames->count)};
    if (subject_metric(subject)->has_bands ||
        series_kind(subject->profile, subject_metric(subject)) == SERIES_RUNS)
        add_functions(&bands, subject, palette, keeps_colors);
    else
        add_legend(&bands, frames, palette);
    return bands;
}

Bands bands_of_companions(const Frames *frames) {
    Bands bands = {.of_frame = NEW_ZEROED(uint8_t, frames->count)};
    add_band(&bands, (Band){SLICE("The program"), companion_color, FRAME_NONE});
    add_collector_and_idle(&bands, frames);
    return bands;
}

void bands_free(Bands *bands) {
    free(bands->list.items);
    free(bands->of_frame);
    *bands = (Bands){0};
}
