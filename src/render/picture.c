#include "render/picture.h"

#include "base/utf8.h"

/* Every box repeats its name, so with many boxes each gets fewer bytes. */
enum { BYTES_FOR_NAMES = 4000000, LONGEST_NAME = 2000 };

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
        if (subject_shows_notice(picture->subject, &profile->notices.items[i]) &&
            !profile->notices.items[i].is_finding)
            ARRAY_PUSH(picture->notices, profile->notices.items[i].text);
    if (picture->options->layout.chart && !chart_has_order(picture->subject))
        ARRAY_PUSH(picture->notices,
                   SLICE("This profile has no time axis: the chart keeps the order of its rows."));
    if (picture->layout.crowds.count)
        ARRAY_PUSH(picture->notices,
                   SLICE("In the chart, pale grey bands are calls too short to draw."));
}

Slice picture_clip(const Picture *picture, Slice name) {
    Slice kept = slice_take(name, picture->longest_name);
    while (kept.size && kept.size < name.size && utf8_is_continuation(name.data[kept.size]))
        kept.size--;
    return kept;
}

/* Sets the limit on names, and returns whether it cuts any. */
static bool limit_names(Picture *picture) {
    const Layout *layout = &picture->layout;
    size_t bytes = 0;
    size_t longest = 0;
    for (size_t i = 0; i < layout->boxes.count; i++) {
        size_t size = picture->subject->names->items[layout->boxes.items[i].span.frame].shown.size;
        bytes += size < LONGEST_NAME ? size : LONGEST_NAME;
        longest = size > longest ? size : longest;
    }
    picture->longest_name =
        bytes > BYTES_FOR_NAMES ? BYTES_FOR_NAMES / layout->boxes.count : LONGEST_NAME;
    return longest > picture->longest_name;
}

static void note_cuts(Picture *picture, bool cuts_names) {
    LayoutCuts cuts = picture->layout.cuts;
    Arena *storage = &picture->storage;
    ARRAY(Slice) parts = {0};
    if (cuts.rows)
        ARRAY_PUSH(parts, arena_format(storage, "frames more than %u rows deep", cuts.rows));
    if (cuts.thin_boxes)
        ARRAY_PUSH(parts, SLICE("the thinnest frames"));
    if (cuts.lanes)
        ARRAY_PUSH(parts,
                   arena_format(storage, "%s of the lanes", number_grouped(cuts.lanes, 0).text));
    if (cuts_names)
        ARRAY_PUSH(parts, SLICE("the ends of very long names"));
    if (!parts.count)
        return;
    Slice list = parts.items[0];
    for (size_t i = 1; i < parts.count; i++)
        list = arena_format(storage, "%s%s%s", list.data, i + 1 < parts.count ? ", " : " and ",
                            parts.items[i].data);
    ARRAY_PUSH(picture->notices,
               arena_format(storage,
                            "Not drawn: %s. Widths and totals are complete, and the SVG "
                            "shows more in a browser.",
                            list.data));
    free(parts.items);
}

static void add_overview(Picture *picture) {
    const Subject *subject = picture->subject;
    const PictureOptions *options = picture->options;
    if (subject->profile->tracks.count)
        picture->companion_bands = bands_of_companions(&subject->profile->frames);
    if (series_kind(subject->profile, subject_metric(subject)) == SERIES_NONE)
        return;
    picture->bands = bands_of_subject(subject, &picture->palette, options->palette != NULL);
    OverviewOptions choices = {
        bands_banding(&picture->bands), bands_banding(&picture->companion_bands),
        .has_key = picture->bands.are_functions, .is_above_chart = picture->layout.chart.is_timed};
    picture->overview = overview_lay_out(subject, choices, layout_graph_width(&options->layout));
}

Picture picture_build(const Subject *subject, const PictureOptions *options) {
    Picture picture = {.subject = subject, .options = options};
    picture.ranks = names_ranks(subject->names);
    picture.layout = layout_build(subject, picture.ranks, &options->layout);
    picture.palette = palette_build(subject, &picture.layout, options->palette, options->seed);
    add_overview(&picture);
    picture.title = options->title ? slice_of(options->title) : subject->profile->program;
    collect_notices(&picture);
    note_cuts(&picture, limit_names(&picture));
    return picture;
}

void picture_free(Picture *picture) {
    free(picture->ranks);
    layout_free(&picture->layout);
    palette_free(&picture->palette);
    bands_free(&picture->bands);
    bands_free(&picture->companion_bands);
    overview_free(&picture->overview);
    free(picture->notices.items);
    arena_free(&picture->storage);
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
    const Bands *bands = &picture->bands;
    if (picture->subject->base)
        return picture_change_color(picture,
                                    change_position(box->span.base_total, box->span.total));
    return picture_is_colored_by_band(picture)
               ? bands->list.items[bands->of_frame[box->span.frame]].color
               : picture->palette.paints[box->span.frame].color;
}
