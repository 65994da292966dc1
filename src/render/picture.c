#include "render/picture.h"

bool background_parse(const char *text, Background *background) {
    static const struct {
        const char *name;
        Color top, bottom;
    } named[] = {
        {"yellow", 0xFBFAF2, 0xF5F0C8}, {"blue", 0xF6F8FC, 0xDFE7F8}, {"green", 0xF5FAF4, 0xDCF0DA},
        {"grey", 0xF8F8F8, 0xE6E6E6},   {"gray", 0xF8F8F8, 0xE6E6E6},
    };
    for (size_t i = 0; i < COUNT_OF(named); i++) {
        if (strcmp(text, named[i].name) == 0) {
            *background = (Background){true, named[i].top, named[i].bottom};
            return true;
        }
    }
    background->is_set = color_parse(slice_of(text), &background->top);
    background->bottom = background->top;
    return background->is_set;
}

static void collect_notices(Picture *picture) {
    const Profile *profile = picture->subject->profile;
    for (size_t i = 0; i < profile->notices.count; i++)
        ARRAY_PUSH(picture->notices, profile->notices.items[i]);
    if (picture->options->layout.chart && !chart_has_order(picture->subject))
        ARRAY_PUSH(picture->notices,
                   SLICE("This profile has no time axis: the chart keeps the order of its rows."));
    if (picture->layout.crowds.count)
        ARRAY_PUSH(picture->notices,
                   SLICE("In the chart, pale grey bands are calls too short to draw."));
}

Picture picture_build(const Subject *subject, const PictureOptions *options) {
    Picture picture = {.subject = subject, .options = options};
    picture.ranks = names_ranks(subject->names);
    picture.layout = layout_build(subject, picture.ranks, &options->layout);
    picture.palette = palette_build(subject, &picture.layout, options->palette, options->seed);
    picture.title = options->title ? slice_of(options->title) : subject->profile->program;
    collect_notices(&picture);
    return picture;
}

void picture_free(Picture *picture) {
    free(picture->ranks);
    layout_free(&picture->layout);
    palette_free(&picture->palette);
    free(picture->notices.items);
    *picture = (Picture){0};
}

uint64_t picture_whole(const Picture *picture) {
    uint64_t total = subject_total(picture->subject);
    return picture->options->layout.whole > total ? picture->options->layout.whole : total;
}

Color picture_change_color(const Picture *picture, size_t position) {
    return change_colors[picture->options->negate ? CHANGE_COLOR_COUNT - 1 - position : position];
}

Color picture_box_color(const Picture *picture, const Box *box) {
    if (!picture->subject->profile->is_comparison)
        return picture->palette.paints[box->span.frame].color;
    return picture_change_color(picture, change_position(box->span.base_total, box->span.total));
}
