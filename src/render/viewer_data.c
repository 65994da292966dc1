#include "render/viewer_data.h"

#include "base/intern.h"
#include "io/json.h"
#include "render/source_data.h"
#include "render/viewer_metrics.h"
#include "render/viewer_tracks.h"
#include "source/wanted.h"
#include "transform/stem.h"

enum {
    FLAG_RUNTIME = 1,
    FLAG_SYNTHETIC = 2,
    FLAG_USER = 4,
    FLAG_COLLECTOR = 8,
    FLAG_IDLE = 16,
    FLAG_TOO_SMALL = 32,
    FLAG_MADE_UP = 64,
    FLAG_BUILT_IN = 128,
    FLAG_AFTER_MODULE = 256,
    FLAG_SPAN = 512
};

typedef struct {
    const Picture *picture;
    const Profile *profile;
    Packing packing;
    JsonWriter *json;
} Data;

static void write_heading(const Data *data) {
    const PictureOptions *options = data->picture->options;
    json_put_slice(data->json, "title", data->picture->title);
    json_put_text(data->json, "subtitle", options->subtitle ? options->subtitle : "");
    json_put_text(data->json, "indexLink", options->listed_as ? "index.html" : "");
    json_put_text(data->json, "nameType", options->name_type);
}

static void write_notices(const Data *data) {
    JsonWriter *json = data->json;
    json_open(json, "notices", '[');
    for (size_t i = 0; i < data->profile->notices.count; i++)
        if (!data->profile->notices.items[i].metric)
            json_put_slice(json, NULL, data->profile->notices.items[i].text);
    if (data->packing.pruned)
        write_format(json_start_value(json, NULL),
                     "\"Only the heaviest %s stacks are named; --max-nodes raises the limit.\"",
                     number_grouped(data->picture->options->max_nodes, 0).text);
    json_close(json, ']');
}

static void write_background(JsonWriter *json, const Background *background) {
    if (!background->is_set) {
        json_put_null(json, "background");
        return;
    }
    json_open(json, "background", '[');
    json_put_color(json, NULL, background->top);
    json_put_color(json, NULL, background->bottom);
    json_close(json, ']');
}

static void write_overview_geometry(JsonWriter *json) {
    json_open(json, "overview", '{');
    json_put_integer(json, "markerHeight", OVERVIEW_MARKER_HEIGHT);
    json_put_integer(json, "flowHeight", OVERVIEW_FLOW_HEIGHT);
    json_put_integer(json, "keyedHeight", OVERVIEW_KEYED_HEIGHT);
    json_put_integer(json, "companionHeight", OVERVIEW_COMPANION_HEIGHT);
    json_put_integer(json, "stripGap", OVERVIEW_STRIP_GAP);
    json_put_integer(json, "axisHeight", OVERVIEW_AXIS_HEIGHT);
    json_put_integer(json, "sliceWidth", OVERVIEW_PIXELS_PER_SLICE);
    json_close(json, '}');
}

static void write_settings(const Data *data) {
    const PictureOptions *options = data->picture->options;
    const LayoutOptions *layout = &options->layout;
    MinWidth least = layout->min_width;
    JsonWriter *json = data->json;
    write_background(json, &options->background);
    json_open(json, "geometry", '{');
    json_put_real(json, "width", layout->width);
    json_put_integer(json, "margin", LAYOUT_MARGIN);
    json_put_real(json, "frameHeight", layout->frame_height);
    json_put_real(json, "fontSize", layout->font_size);
    json_put_real(json, "fontWidth", layout->font_width);
    json_put_real(json, "minWidth", least.is_percent ? 0 : least.value);
    json_put_real(json, "minPercent", least.is_percent ? least.value : 0);
    json_put_text(json, "fontFamily", options->font);
    write_overview_geometry(json);
    json_close(json, '}');

    const char *view = layout->reverse ? "reverse" : "normal";
    json_open(json, "start", '{');
    json_put_text(json, "metric", subject_metric(data->picture->subject)->id);
    json_put_text(json, "view", layout->chart ? "chart" : view);
    json_put_bool(json, "inverted", layout->inverted);
    json_put_bool(json, "compares", data->picture->subject->base != NULL);
    json_put_bool(json, "reversedChart", layout->chart && layout->reverse);
    json_close(json, '}');
}

static void write_legend(JsonWriter *json, const Palette *palette) {
    json_open(json, "legend", '[');
    for (size_t i = 0; i < palette->legend.count; i++) {
        json_open(json, NULL, '{');
        json_put_color(json, "color", palette->legend.items[i].color);
        json_put_slice(json, "name", palette->legend.items[i].name);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_change_colors(const Data *data) {
    JsonWriter *json = data->json;
    json_open(json, "diff", '{');
    json_open(json, "colors", '[');
    for (size_t i = 0; i < CHANGE_COLOR_COUNT; i++)
        json_put_color(json, NULL, picture_change_color(data->picture, i));
    json_close(json, ']');
    json_put_bool(json, "negated", data->picture->options->negate);
    json_close(json, '}');
}

static unsigned flags_of(FrameId id, const Frame *frame, const Name *name) {
    unsigned flags = (frame->kind == FRAME_SYNTHETIC ? FLAG_SYNTHETIC : 0U) |
                     (name->is_yours ? FLAG_USER : 0U) |
                     (name->origin == ORIGIN_BUILT_IN ? FLAG_BUILT_IN : 0U) |
                     (stem_is_made_up(frame) ? FLAG_MADE_UP : 0U) |
                     (frame->kind == FRAME_SPAN ? FLAG_SPAN : 0U) |
                     (id == FRAME_TOO_SMALL ? FLAG_TOO_SMALL : 0U);
    if (!frame_is_runtime(frame))
        return flags;
    return flags | FLAG_RUNTIME | (frame_is_collector(frame) ? FLAG_COLLECTOR : 0U) |
           (frame_is_idle(frame) ? FLAG_IDLE : 0U);
}

/* A name's module is sent once, in its place. Returns how much of the name that spares. */
static size_t module_prefix_size(Slice name, Slice module) {
    bool is_qualified = module.size && name.size > module.size && name.data[module.size] == '.' &&
                        memcmp(name.data, module.data, module.size) == 0;
    return is_qualified ? module.size + 1 : 0;
}

static void write_frame(const Data *data, FrameId id, Interner *places) {
    const Frame *frame = &data->profile->frames.items[id];
    const Name *name = &data->picture->subject->names->items[id];
    Paint paint = data->picture->palette.paints[id];
    JsonWriter *json = data->json;
    size_t prefix = module_prefix_size(name->shown, frame->module);
    json_open(json, NULL, '[');
    json_put_slice(json, NULL, slice_drop(name->shown, prefix));
    json_put_integer(json, NULL, paint.color);
    json_put_signed(json, NULL, paint.legend);
    json_put_integer(json, NULL, flags_of(id, frame, name) | (prefix ? FLAG_AFTER_MODULE : 0U));
    if (frame->module.size || frame->source.size) {
        json_put_integer(json, NULL, intern(places, frame->module, file_without_machine(frame)));
        json_put_slice(json, NULL, frame_span(frame));
        if (name->qualified.data != name->shown.data)
            json_put_slice(json, NULL, name->qualified);
    }
    json_close(json, ']');
}

/* Name order jumps about in memory. With a million frames, asking for their records early, and
 * then for their text, halves the time to write them. */
ALWAYS_INLINE void prefetch_frames(const Data *data, size_t position) {
    enum { TEXT_AHEAD = 8, RECORDS_AHEAD = 16 };
    if (position + RECORDS_AHEAD >= data->packing.frame_count)
        return;
    const Name *names = data->picture->subject->names->items;
    const Frame *frames = data->profile->frames.items;
    FrameId far = data->packing.sent_frames[position + RECORDS_AHEAD];
    FrameId near = data->packing.sent_frames[position + TEXT_AHEAD];
    const void *wanted[] = {&names[far],
                            &names[far].origin,
                            &frames[far],
                            &frames[far].kind,
                            &data->picture->palette.paints[far],
                            names[near].shown.data,
                            frames[near].label.data,
                            slice_end(frames[near].source)};
    for (size_t i = 0; i < COUNT_OF(wanted); i++)
        __builtin_prefetch(wanted[i]);
}

static void write_frames_and_places(const Data *data) {
    JsonWriter *json = data->json;
    Interner places = {0};
    json_break(json);
    json_open(json, "frames", '[');
    for (size_t i = 0; i < data->packing.frame_count; i++) {
        prefetch_frames(data, i);
        write_frame(data, data->packing.sent_frames[i], &places);
    }
    json_close(json, ']');
    json_break(json);
    json_open(json, "places", '[');
    for (size_t i = 0; i < places.keys.count; i++) {
        json_open(json, NULL, '[');
        json_put_slice(json, NULL, places.keys.items[i].first);
        json_put_slice(json, NULL, places.keys.items[i].second);
        json_close(json, ']');
    }
    json_close(json, ']');
    interner_free(&places);
}

static void write_attributes(const Data *data) {
    if (!data->picture->options->attributes.of_name.count)
        return;
    JsonWriter *json = data->json;
    json_break(json);
    json_open(json, "attributes", '{');
    for (size_t i = 0; i < data->packing.frame_count; i++) {
        const Attributes *attributes =
            picture_attributes(data->picture, data->packing.sent_frames[i]);
        if (!attributes)
            continue;
        json_open(json, number_plain(i, 0).text, '{');
        for (size_t key = 0; key < ATTRIBUTE_COUNT; key++)
            if (attributes->values[key].size)
                json_put_slice(json, attribute_keys[key], attributes->values[key]);
        json_close(json, '}');
    }
    json_close(json, '}');
}

static void write_nodes(const Data *data) {
    JsonWriter *json = data->json;
    json_put_integer(json, "nodeCount", data->packing.node_count);
    json_break(json);
    write_byte(json_start_value(json, "nodes"), '"');
    packing_write_nodes(&data->packing, json->out);
    write_byte(json->out, '"');
}

void viewer_data_write(const Picture *picture, Writer *out) {
    const Profile *profile = picture->subject->profile;
    JsonWriter json = {.out = out};
    Data data = {picture, profile, .json = &json};
    data.packing = packing_plan(picture->subject, picture->ranks, picture->options->max_nodes);
    json_open(&json, NULL, '{');
    write_heading(&data);
    write_notices(&data);
    write_settings(&data);
    viewer_metrics_write(&json, picture, &data.packing);
    write_legend(&json, &picture->palette);
    write_change_colors(&data);
    write_frames_and_places(&data);
    write_attributes(&data);
    source_data_write(&json, picture->subject, &data.packing);
    viewer_tracks_write(&json, &data.packing);
    write_nodes(&data);
    json_close(&json, '}');
    packing_free(&data.packing);
}
