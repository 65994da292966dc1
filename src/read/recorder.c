#include "read/recorder.h"

#include "base/sort.h"
#include "base/utf8.h"
#include "read/spacing.h"

/* A picture has no room for more, and some programs write a marker for every request. */
enum { MOST_MARKERS = 1000, LONGEST_MARKER = 200 };

/* As many as a picture has pixels for, twice over. */
enum { MOST_READINGS = 4096 };

/* Tracks that others made get a source too, so that a track's id is its source's. */
static void pad_sources(Recorder *recorder) {
    while (recorder->sources.count < recorder->reader->profile->tracks.count)
        ARRAY_PUSH(recorder->sources, (TrackSource){0});
}

Recorder recorder_new(Reader *reader) {
    return (Recorder){
        .reader = reader,
        .keeps_samples = reader->options->max_samples > 0,
        .earliest = UINT64_MAX,
        .bins = {.profile = reader->profile,
                 .limit = reader->options->max_samples,
                 .keeps_threads = reader->options->wants_order || reader->options->per_thread,
                 .first = (TrackId)reader->profile->tracks.count}};
}

TrackId recorder_track(Recorder *recorder, Thread thread, Column *column, Timing timing) {
    uint64_t hash = hash_pair((uintptr_t)column, thread.id);
    HashProbe probe = hash_probe(&recorder->index, hash);
    for (TrackId id; hash_probe_next(&probe, &id);)
        if (recorder->sources.items[id].thread_id == thread.id &&
            recorder->sources.items[id].column == column)
            return id;
    Reader *reader = recorder->reader;
    Slice name = thread.kind ? arena_format(&reader->profile->storage, "%s %d", thread.kind,
                                            (int32_t)thread.id)
                             : SLICE("");
    NodeId root = reader->options->per_thread && name.size
                      ? reader_synthetic_child(reader, NODE_ROOT, name.data)
                      : NODE_ROOT;
    pad_sources(recorder);
    TrackId id = (TrackId)recorder->sources.count;
    ARRAY_PUSH(recorder->sources, (TrackSource){thread.id, column, root});
    ARRAY_PUSH(reader->profile->tracks, (Track){name, column->metric, timing});
    hash_index_add(&recorder->index, hash, id);
    return id;
}

void recorder_add_marker(Recorder *recorder, uint64_t time, Slice text) {
    Profile *profile = recorder->reader->profile;
    bool is_complete = recorder->reader->options->max_samples == ALL_SAMPLES;
    if (!recorder_wants(recorder, time) || !recorder->keeps_samples ||
        (!is_complete && profile->markers.count == MOST_MARKERS))
        return;
    text = is_complete ? text : utf8_take_cells(text, LONGEST_MARKER);
    ARRAY_PUSH(profile->markers, (Marker){time, arena_copy(&profile->storage, text)});
}

/* Keeps the highest reading in each of half as many equal stretches of time. */
static void thin_readings(Readings *readings) {
    SORT_BY_MEMBER(*readings, Reading, time);
    uint64_t first = readings->items[0].time;
    uint64_t width = (ARRAY_LAST(*readings).time - first) / (MOST_READINGS / 2) + 1;
    size_t kept = 1;
    for (size_t i = 1; i < readings->count; i++) {
        Reading *last = &readings->items[kept - 1];
        if ((readings->items[i].time - first) / width != (last->time - first) / width)
            readings->items[kept++] = readings->items[i];
        else if (readings->items[i].value > last->value)
            last->value = readings->items[i].value;
    }
    readings->count = kept;
}

void recorder_add_heap_size(Recorder *recorder, uint64_t time, uint64_t bytes) {
    Readings *sizes = &recorder->reader->profile->heap_sizes;
    if (!recorder->keeps_samples || !range_holds(recorder->reader->range, time))
        return;
    if (sizes->count == MOST_READINGS)
        thin_readings(sizes);
    ARRAY_PUSH(*sizes, (Reading){time, bytes});
}

/* So that a chart of many threads opens on those that did the work. */
static void put_sparse_tracks_last(const Profile *profile, Keyed *order, size_t count) {
    enum { SPARSE_DIVISOR = 10 };
    size_t most = 0;
    for (size_t i = 0; i < count; i++) {
        order[i].key = profile->tracks.items[order[i].id].samples.count;
        most = order[i].key > most ? order[i].key : most;
    }
    for (size_t i = 0; i < count; i++)
        order[i].key = profile->tracks.items[order[i].id].timing == TIMING_INSTANT &&
                       order[i].key < most / SPARSE_DIVISOR;
    sort_keyed(order, count);
}

/* By thread, and without the empty ones. */
static void arrange_tracks(Recorder *recorder) {
    Profile *profile = recorder->reader->profile;
    size_t count = profile->tracks.count;
    pad_sources(recorder);
    Keyed *order = NEW_ARRAY(Keyed, count);
    for (TrackId id = 0; id < count; id++)
        order[id] = (Keyed){recorder->sources.items[id].thread_id, id};
    sort_keyed(order, count);
    put_sparse_tracks_last(profile, order + recorder->bins.first, count - recorder->bins.first);
    Track *unsorted = profile->tracks.items;
    memset(&profile->tracks, 0, sizeof profile->tracks);
    for (size_t i = 0; i < count; i++)
        if (i < recorder->bins.first || unsorted[order[i].id].samples.count)
            ARRAY_PUSH(profile->tracks, unsorted[order[i].id]);
        else
            free(unsorted[order[i].id].samples.items);
    free(unsorted);
    free(order);
}

static void count_from(Track *track, uint64_t zero) {
    for (size_t i = 0; i < track->samples.count; i++) {
        Sample *sample = &track->samples.items[i];
        sample->start -= sample->start < zero ? sample->start : zero;
        sample->end -= sample->end < zero ? sample->end : zero;
    }
    if (track->bin_width)
        track->bin_edge = (track->bin_width - zero % track->bin_width) % track->bin_width;
}

void recorder_finish(Recorder *recorder) {
    Profile *profile = recorder->reader->profile;
    Range range = recorder->reader->range;
    Range extent = {recorder->earliest, recorder->latest};
    bins_finish(&recorder->bins);
    arrange_tracks(recorder);
    space_samples(profile, recorder->bins.first, recorder->interval,
                  (Range){extent.start > range.start ? extent.start : range.start,
                          extent.end < range.end ? extent.end : range.end});
    uint64_t zero = recorder->lacks_zero && extent.start <= extent.end ? extent.start : 0;
    for (size_t i = recorder->bins.first; zero && i < profile->tracks.count; i++)
        count_from(&profile->tracks.items[i], zero);
    SORT_BY_MEMBER(profile->markers, Marker, time);
    SORT_BY_MEMBER(profile->heap_sizes, Reading, time);
    profile_finish(profile);
    recorder->reader->duration = extent.end - zero;
    free(recorder->sources.items);
    hash_index_free(&recorder->index);
    *recorder = (Recorder){0};
}
