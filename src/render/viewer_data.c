#include "render/viewer_data.h"

#include "base/escape.h"
#include "base/intern.h"
#include "render/packing.h"

#include <inttypes.h>

enum { FLAG_RUNTIME = 1, FLAG_SYNTHETIC = 2 };

typedef struct {
    const Picture *picture;
    const Profile *profile;
    Packing packing;
    Writer *out;
} Data;

static const char *comma_unless_first(size_t index) {
    return index ? "," : "";
}

static const char *boolean(bool value) {
    return value ? "true" : "false";
}

static void write_string_member(Writer *out, const char *opening, Slice value) {
    write_text(out, opening);
    write_json_string(out, value);
}

static void write_heading(const Data *data) {
    const PictureOptions *options = data->picture->options;
    write_string_member(data->out, "\"title\":", data->picture->title);
    write_string_member(data->out,
                        ",\"subtitle\":", slice_of(options->subtitle ? options->subtitle : ""));
    write_string_member(data->out, ",\"nameType\":", slice_of(options->name_type));
}

static void write_notices(const Data *data) {
    Writer *out = data->out;
    size_t count = 0;
    write_text(out, ",\"notices\":[");
    for (; count < data->picture->notices.count; count++)
        write_string_member(out, comma_unless_first(count), data->picture->notices.items[count]);
    if (data->packing.pruned)
        write_format(
            out, "%s\"Only the heaviest %s stacks are named; --max-nodes raises the limit.\"",
            comma_unless_first(count++), number_grouped(data->picture->options->max_nodes, 0).text);
    if (data->packing.narrowest_call)
        write_format(out,
                     "%s\"The chart leaves out its shortest calls; --max-nodes raises the limit.\"",
                     comma_unless_first(count));
    write_byte(out, ']');
}

static void write_settings(const Data *data) {
    const PictureOptions *options = data->picture->options;
    const LayoutOptions *layout = &options->layout;
    MinWidth least = layout->min_width;
    Writer *out = data->out;
    if (options->background.is_set)
        write_format(out, ",\"background\":[\"#%06x\",\"#%06x\"]", options->background.top,
                     options->background.bottom);
    else
        write_text(out, ",\"background\":null");
    write_format(
        out,
        ",\"geometry\":{\"width\":%.15g,\"margin\":%d,\"frameHeight\":%.15g,\"fontSize\":%.15g,"
        "\"fontWidth\":%.15g,\"minWidth\":%.15g,\"minPercent\":%.15g",
        layout->width, LAYOUT_MARGIN, layout->frame_height, layout->font_size, layout->font_width,
        least.is_percent ? 0 : least.value, least.is_percent ? least.value : 0);
    write_string_member(out, ",\"fontFamily\":", slice_of(options->font));
    const char *view = layout->reverse ? "reverse" : "normal";
    write_format(out, "},\"start\":{\"metric\":\"%s\",\"view\":\"%s\",\"inverted\":%s}",
                 metric_id(data->picture->subject->metric), layout->chart ? "chart" : view,
                 boolean(layout->inverted));
}

static void write_metric(const Data *data, Metric metric) {
    static const char *const quantities[] = {
        [QUANTITY_COUNT] = "count", [QUANTITY_TIME] = "time", [QUANTITY_BYTES] = "bytes"};
    const Measure *measure = &data->profile->measures[metric];
    bool is_drawn = metric == data->picture->subject->metric;
    write_format(data->out,
                 "{\"id\":\"%s\",\"title\":\"%s\",\"quantity\":\"%s\",\"amount\":%.15g,"
                 "\"scale\":%.15g,\"exact\":%s,\"whole\":%" PRIu64,
                 metric_id(metric), measure_title(measure, metric), quantities[measure->quantity],
                 measure->amount, measure_scale(measure), boolean(!measure->is_estimate),
                 is_drawn ? data->picture->options->layout.whole : 0);
    write_string_member(data->out, ",\"unit\":", slice_of(measure->unit));
    write_byte(data->out, '}');
}

static void write_metrics_and_columns(const Data *data) {
    Writer *out = data->out;
    size_t index_of_metric[METRIC_COUNT] = {0};
    size_t count = 0;
    write_text(out, ",\"metrics\":[");
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (!profile_has_cost(data->profile, metric))
            continue;
        write_text(out, comma_unless_first(count));
        write_metric(data, metric);
        index_of_metric[metric] = count++;
    }
    write_text(out, "],\"columns\":[");
    for (size_t i = 0; i < data->packing.column_count; i++) {
        Column column = data->packing.columns[i];
        write_format(out, "%s{\"metric\":%zu,\"base\":%s,\"step\":%" PRIu64 "}",
                     comma_unless_first(i), index_of_metric[column_metric(column)],
                     boolean(column >= METRIC_COUNT), (uint64_t)1 << data->packing.shifts[i]);
    }
    write_byte(out, ']');
}

static void write_colors(const Data *data) {
    const Palette *palette = &data->picture->palette;
    Writer *out = data->out;
    write_text(out, ",\"legend\":[");
    for (size_t i = 0; i < palette->legend.count; i++) {
        write_format(out, "%s{\"color\":\"#%06x\"", comma_unless_first(i),
                     palette->legend.items[i].color);
        write_string_member(out, ",\"name\":", palette->legend.items[i].name);
        write_byte(out, '}');
    }
    if (!data->profile->is_comparison) {
        write_text(out, "],\"diff\":null");
        return;
    }
    write_text(out, "],\"diff\":{\"colors\":[");
    for (size_t i = 0; i < CHANGE_COLOR_COUNT; i++)
        write_format(out, "%s\"#%06x\"", comma_unless_first(i),
                     picture_change_color(data->picture, i));
    write_format(out, "],\"negated\":%s}", boolean(data->picture->options->negate));
}

static void write_frame(const Data *data, FrameId id, Interner *places) {
    const Frame *frame = &data->profile->frames.items[id];
    const Name *name = &data->picture->subject->names->items[id];
    Paint paint = data->picture->palette.paints[id];
    Writer *out = data->out;
    write_string_member(out, "[", name->shown);
    write_byte(out, ',');
    write_integer(out, paint.color);
    write_text(out, paint.legend == NO_LEGEND ? ",-" : ",");
    write_integer(out, (uint64_t)abs(paint.legend));
    write_byte(out, ',');
    write_integer(out, (frame_is_runtime(frame) ? FLAG_RUNTIME : 0U) |
                           (frame->kind == FRAME_SYNTHETIC ? FLAG_SYNTHETIC : 0U));
    if (frame->module.size || frame->source.size) {
        write_byte(out, ',');
        write_integer(out, intern(places, frame->module, frame_file(frame)));
        write_string_member(out, ",", frame_span(frame));
        if (name->qualified.data != name->shown.data)
            write_string_member(out, ",", name->qualified);
    }
    write_byte(out, ']');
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
    Writer *out = data->out;
    Interner places = {0};
    write_text(out, ",\n\"frames\":[");
    for (size_t i = 0; i < data->packing.frame_count; i++) {
        write_text(out, comma_unless_first(i));
        prefetch_frames(data, i);
        write_frame(data, data->packing.sent_frames[i], &places);
    }
    write_text(out, "],\n\"places\":[");
    for (size_t i = 0; i < places.keys.count; i++) {
        write_string_member(out, i ? ",[" : "[", places.keys.items[i].first);
        write_string_member(out, ",", places.keys.items[i].second);
        write_byte(out, ']');
    }
    write_byte(out, ']');
    interner_free(&places);
}

static void write_attributes_of_frame(const Attributes *attributes, Writer *out) {
    write_byte(out, '{');
    for (size_t i = 0, written = 0; i < ATTRIBUTE_COUNT; i++) {
        if (!attributes->values[i].size)
            continue;
        write_string_member(out, comma_unless_first(written++), slice_of(attribute_keys[i]));
        write_string_member(out, ":", attributes->values[i]);
    }
    write_byte(out, '}');
}

static void write_attributes(const Data *data) {
    if (!data->picture->options->attributes.of_name.count)
        return;
    write_text(data->out, ",\n\"attributes\":{");
    for (size_t i = 0, written = 0; i < data->packing.frame_count; i++) {
        const Attributes *attributes =
            picture_attributes(data->picture, data->packing.sent_frames[i]);
        if (!attributes)
            continue;
        write_format(data->out, "%s\"%zu\":", comma_unless_first(written++), i);
        write_attributes_of_frame(attributes, data->out);
    }
    write_byte(data->out, '}');
}

static void write_fixes_of_column(const Data *data, Column column) {
    const Packing *packing = &data->packing;
    for (size_t i = 0, written = 0; i < data->profile->own_fixes.count; i++) {
        const OwnFix *fix = &data->profile->own_fixes.items[i];
        uint32_t index = packing->frame_index[fix->frame];
        if (fix->column == column && packing->sent_frames[index] == fix->frame)
            write_format(data->out, "%s[%" PRIu32 ",%" PRId64 "]", comma_unless_first(written++),
                         index, fix->amount);
    }
}

static void write_own_fixes(const Data *data, const char *member, Column first_column) {
    write_format(data->out, ",\"%s\":{", member);
    for (Metric metric = 0; data->profile->own_fixes.count && metric < METRIC_COUNT; metric++) {
        write_format(data->out, "%s\"%s\":[", comma_unless_first(metric), metric_id(metric));
        write_fixes_of_column(data, first_column + metric);
        write_byte(data->out, ']');
    }
    write_byte(data->out, '}');
}

static void write_chart(const Data *data) {
    const Chart *chart = &data->picture->layout.chart;
    Writer *out = data->out;
    if (!chart->lanes.count) {
        write_text(out, ",\"chart\":null");
        return;
    }
    write_format(out,
                 ",\n\"chart\":{\"timed\":%s,\"span\":%" PRIu64 ",\"origin\":%" PRIu64
                 ",\"metric\":\"%s\",\"lanes\":[",
                 boolean(chart->is_timed), chart->width, chart->origin,
                 metric_id(data->picture->subject->metric));
    for (size_t i = 0; i < chart->lanes.count; i++) {
        const ChartLane *lane = &chart->lanes.items[i];
        write_string_member(out, i ? ",{\"name\":" : "{\"name\":", lane->name);
        write_text(out, ",\"calls\":\"");
        size_t count = packing_write_calls(&data->packing, &lane->calls, out);
        write_format(out, "\",\"callCount\":%zu}", count);
    }
    write_text(out, "]}");
}

void viewer_data_write(const Picture *picture, Writer *out) {
    const Profile *profile = picture->subject->profile;
    Data data = {
        picture, profile,
        packing_plan(profile, &picture->layout.chart, picture->ranks, picture->options->max_nodes),
        out};
    write_byte(out, '{');
    write_heading(&data);
    write_notices(&data);
    write_settings(&data);
    write_metrics_and_columns(&data);
    write_colors(&data);
    write_frames_and_places(&data);
    write_attributes(&data);
    write_own_fixes(&data, "ownFixes", 0);
    write_own_fixes(&data, "baseOwnFixes", base_column(0));
    write_chart(&data);
    write_format(out, ",\"nodeCount\":%zu,\n\"nodes\":\"", data.packing.node_count);
    packing_write_nodes(&data.packing, out);
    write_text(out, "\"}");
    packing_free(&data.packing);
}
