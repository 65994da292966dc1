/* Everything that is decided about a picture before a byte of it is written. */
#pragma once

#include "layout/overview.h"
#include "render/attributes.h"
#include "render/bands.h"

typedef struct {
    bool is_set; /* otherwise the page follows the reader's light or dark preference */
    Color top, bottom;
} Background;

/* Reads a name, such as "grey", or "#rrggbb". */
bool background_parse(const char *text, Background *background);

typedef struct {
    LayoutOptions layout;
    const char *title, *subtitle, *notes; /* each may be NULL */
    const char *listed_as; /* its name in the batch's index.html beside it, or NULL */
    const char *font, *name_type;
    const char *palette; /* NULL chooses by the profile */
    Background background;
    AttributeTable attributes;
    double scale;     /* of a PNG or a PDF */
    uint64_t seed;    /* varies the shades */
    bool negate;      /* swaps the colours for growth and shrinkage */
    size_t max_nodes; /* how much the viewer is given */
} PictureOptions;

/* Borrows the subject and the options. */
typedef struct {
    const Subject *subject;
    const PictureOptions *options;
    uint32_t *ranks; /* by frame: its position in name order */
    Layout layout;
    Palette palette;
    Bands bands, companion_bands; /* empty unless a metric has a series */
    Overview overview;
    Slice title;
    size_t longest_name;  /* in bytes; the still picture cuts any that is longer */
    ARRAY(Slice) notices; /* of the still picture */
    Arena storage;
} Picture;

Picture picture_build(const Subject *subject, const PictureOptions *options);
void picture_free(Picture *picture);

/* As much of a name as the still picture repeats. */
Slice picture_clip(const Picture *picture, Slice name);

/* What percentages are of. */
uint64_t picture_whole(const Picture *picture);

/* NULL if --nameattr gives the frame none. */
static inline const Attributes *picture_attributes(const Picture *picture, FrameId frame) {
    return attributes_find(&picture->options->attributes, &picture->subject->names->items[frame]);
}

/* The overview's key then explains the colours, and the palette's legend does not apply. */
static inline bool picture_is_colored_by_band(const Picture *picture) {
    return picture->overview.key_width > 0 && !picture->options->palette;
}

Color picture_box_color(const Picture *picture, const Box *box);

/* A comparison's colour for a position on the scale from most shrunk to most grown. */
Color picture_change_color(const Picture *picture, size_t position);
