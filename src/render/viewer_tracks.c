#include "render/viewer_tracks.h"

static void write_track(JsonWriter *json, const Track *track, const uint32_t *node_index) {
    static const char *const timings[] = {[TIMING_INSTANT] = "instant",
                                          [TIMING_SPREAD] = "spread",
                                          [TIMING_NONE] = "none",
                                          [TIMING_RUN] = "run"};
    uint64_t step = packing_cost_step(track);
    json_break(json);
    json_open(json, NULL, '{');
    json_put_text(json, "metric", track->metric->id);
    json_put_slice(json, "name", track->name);
    json_put_text(json, "timing", timings[track->timing]);
    json_put_integer(json, "binWidth", track->bin_width);
    json_put_integer(json, "binEdge", track->bin_edge);
    json_put_integer(json, "step", step);
    json_put_integer(json, "sampleCount", track->samples.count);
    write_byte(json_start_value(json, "samples"), '"');
    packing_write_samples(track, step, node_index, json->out);
    write_byte(json->out, '"');
    json_close(json, '}');
}

static void write_moments(JsonWriter *json, const Profile *profile) {
    json_open(json, "markers", '[');
    for (size_t i = 0; i < profile->markers.count; i++) {
        json_open(json, NULL, '[');
        json_put_integer(json, NULL, profile->markers.items[i].time);
        json_put_slice(json, NULL, profile->markers.items[i].text);
        json_close(json, ']');
    }
    json_close(json, ']');
    json_open(json, "heapSizes", '[');
    for (size_t i = 0; i < profile->heap_sizes.count; i++) {
        json_open(json, NULL, '[');
        json_put_integer(json, NULL, profile->heap_sizes.items[i].time);
        json_put_integer(json, NULL, profile->heap_sizes.items[i].value);
        json_close(json, ']');
    }
    json_close(json, ']');
    json_open(json, "runs", '[');
    for (size_t i = 0; i < profile->runs.count; i++)
        json_put_slice(json, NULL, profile->runs.items[i]);
    json_close(json, ']');
    json_put_text(json, "clock", profile_clock(profile));
}

void viewer_tracks_write(JsonWriter *json, const Packing *packing) {
    const Profile *profile = packing->profile;
    uint32_t *node_index = profile->tracks.count ? packing_node_index(packing) : NULL;
    json_open(json, "tracks", '[');
    for (const Track *track = profile->tracks.items; track < ARRAY_END(profile->tracks); track++)
        if (packing_sends(packing, track))
            write_track(json, track, node_index);
    json_close(json, ']');
    free(node_index);
    write_moments(json, profile);
}
