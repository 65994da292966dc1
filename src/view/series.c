#include "view/series.h"

#include "base/sort.h"
#include "view/functions.h"

/* A change counts for so much more than a size, so that a slow leak gets a band beside big tables.
 */
enum { WEIGHT_OF_CHANGE = 3 };

/* A band this much lower than the first could not be seen. */
enum { INVISIBLE_DIVISOR = 200 };

/* Costs that differ by no more than this part look level. */
enum { LEVEL_DIVISOR = 50 };

static const Track *first_track(const Profile *profile, const Metric *metric) {
    for (const Track *track = profile->tracks.items; track < ARRAY_END(profile->tracks); track++)
        if (track->metric == metric && track->samples.count)
            return track;
    return NULL;
}

SeriesKind series_kind(const Profile *profile, const Metric *metric) {
    const Track *track = first_track(profile, metric);
    if (!track || track->timing == TIMING_NONE)
        return SERIES_NONE;
    if (track->timing == TIMING_RUN)
        return SERIES_RUNS;
    return metric->is_level ? SERIES_LEVEL : SERIES_FLOW;
}

Range series_extent(const Profile *profile, const Metric *metric) {
    if (series_kind(profile, metric) == SERIES_RUNS)
        return (Range){0, profile->runs.count};
    Range extent = NO_TIME;
    for (const Track *track = profile->tracks.items; track < ARRAY_END(profile->tracks); track++)
        for (size_t i = 0; track->metric == metric && i < track->samples.count; i++)
            extent = range_join(
                extent, (Range){track->samples.items[i].start, track->samples.items[i].end});
    return extent;
}

static double *add_point(Series *series, uint64_t position) {
    ARRAY_PUSH(series->positions, position);
    for (size_t band = 0; band < series->band_count; band++)
        ARRAY_PUSH(series->values, 0);
    return series->values.items + series->values.count - series->band_count;
}

static size_t band_of(const Profile *profile, Banding banding, const Sample *sample) {
    return banding.of_frame[profile->trie.nodes[sample->node].frame];
}

/* The order within a bin is made up, so a joined sample is spread over all of its bin. */
static Range time_taken(const Track *track, const Sample *sample) {
    uint64_t width = track->bin_width;
    if (!width || sample->end - sample->start > width)
        return (Range){sample->start, sample->end};
    uint64_t into_bin = (sample->start + width - track->bin_edge) % width;
    uint64_t start = sample->start > into_bin ? sample->start - into_bin : 0;
    return (Range){start, sample->start + (width - into_bin)};
}

/* `from` and `to` are in slices. */
static void spread(Series *series, size_t band, double from, double to, double cost) {
    double count = (double)series->positions.count;
    double *values = series->values.items + band;
    from = from > 0 ? from : 0;
    to = to < count ? to : count;
    for (size_t slice = (size_t)from; (double)slice < to; slice++) {
        double start = from > (double)slice ? from : (double)slice;
        double end = to < (double)slice + 1 ? to : (double)slice + 1;
        values[slice * series->band_count] += to > from ? cost * (end - start) / (to - from) : cost;
    }
}

static void add_flow(Series *series, const Profile *profile, const Track *track, Banding banding,
                     Range extent) {
    double scale = (double)series->positions.count / (double)(extent.end - extent.start);
    for (const Sample *sample = track->samples.items; sample < ARRAY_END(track->samples);
         sample++) {
        Range time = time_taken(track, sample);
        if (time.end >= extent.start && time.start < extent.end)
            spread(series, band_of(profile, banding, sample),
                   ((double)time.start - (double)extent.start) * scale,
                   ((double)time.end - (double)extent.start) * scale, (double)sample->cost);
    }
}

/* Drops the smaller of the last two points if they share a slice. The first point always stays. */
static void thin_last_points(Series *series, uint64_t slice_width) {
    size_t last = series->positions.count - 1;
    uint64_t *positions = series->positions.items;
    if (last < 2 || positions[last] / slice_width != positions[last - 1] / slice_width)
        return;
    if (series_total(series, last) > series_total(series, last - 1)) {
        double *values = series->values.items + last * series->band_count;
        positions[last - 1] = positions[last];
        memcpy(values - series->band_count, values, series->band_count * sizeof *values);
    }
    series->positions.count--;
    series->values.count -= series->band_count;
}

static void add_moments(Series *series, const Profile *profile, const Track *track, Banding banding,
                        uint64_t slice_width) {
    const Sample *end = ARRAY_END(track->samples);
    for (const Sample *sample = track->samples.items; sample < end;) {
        uint64_t position = sample->start;
        double *values = add_point(series, position);
        for (; sample < end && sample->start == position; sample++)
            values[band_of(profile, banding, sample)] += (double)sample->cost;
        if (sample < end)
            thin_last_points(series, slice_width);
    }
}

Series series_build(const Profile *profile, const Metric *metric, Banding banding, Range extent,
                    size_t most_points) {
    Series series = {series_kind(profile, metric), banding.count};
    double slice_width = (double)(extent.end - extent.start) / (double)most_points;
    if (series.kind != SERIES_FLOW) {
        add_moments(&series, profile, first_track(profile, metric), banding,
                    series.kind == SERIES_RUNS ? 1 : (uint64_t)slice_width + 1);
        return series;
    }
    ARRAY_RESERVE(series.values, most_points * banding.count);
    for (size_t slice = 0; slice < most_points; slice++)
        add_point(&series, extent.start + (uint64_t)(((double)slice + 0.5) * slice_width));
    for (const Track *track = profile->tracks.items; track < ARRAY_END(profile->tracks); track++)
        if (track->metric == metric)
            add_flow(&series, profile, track, banding, extent);
    return series;
}

Series series_of_readings(const Readings *readings, Range extent) {
    Series series = {SERIES_LEVEL, 1};
    for (const Reading *reading = readings->items; reading < ARRAY_END(*readings); reading++)
        if (reading->time >= extent.start && reading->time <= extent.end)
            *add_point(&series, reading->time) = (double)reading->value;
    return series;
}

void series_free(Series *series) {
    free(series->positions.items);
    free(series->values.items);
    *series = (Series){0};
}

/* A function's own cost over all censuses or runs. */
typedef struct {
    uint64_t least, most;
    uint64_t latest; /* its cost so far in the latest moment that has it */
    size_t moment, moment_count;
    uint64_t plateau;     /* its highest level, as first reached */
    size_t plateau_count; /* the moments spent there */
    bool is_level;        /* those are most of the moments */
} Swing;

static void follow_plateau(Swing *swing) {
    uint64_t margin = swing->plateau / LEVEL_DIVISOR;
    if (swing->latest > swing->plateau + margin) {
        swing->plateau = swing->latest;
        swing->plateau_count = 0;
    }
    swing->plateau_count += swing->latest && swing->latest + margin >= swing->plateau;
}

/* A table that is loaded at the start or freed at the exit is still steady. */
static uint64_t unsteadiness(const Swing *swing) {
    return swing->most - (swing->is_level ? swing->plateau : swing->least);
}

static void close_moment(Swing *swing) {
    follow_plateau(swing);
    if (swing->moment_count == 1 || swing->latest < swing->least)
        swing->least = swing->latest;
    if (swing->latest > swing->most)
        swing->most = swing->latest;
}

static void measure_swings(Swing *swings, const Profile *profile, const Track *track) {
    size_t moment = 0;
    for (const Sample *sample = track->samples.items; sample < ARRAY_END(track->samples);
         sample++) {
        moment += sample == track->samples.items || sample->start != sample[-1].start;
        Swing *swing = &swings[profile->trie.nodes[sample->node].frame];
        if (swing->moment != moment) {
            close_moment(swing);
            swing->latest = 0;
            swing->moment = moment;
            swing->moment_count++;
        }
        swing->latest += sample->cost;
    }
    for (size_t frame = 0; frame < profile->frames.count; frame++) {
        close_moment(&swings[frame]);
        if (swings[frame].moment_count < moment)
            swings[frame].least = 0;
        swings[frame].is_level =
            track->timing != TIMING_RUN && swings[frame].plateau_count > moment / 2;
    }
}

/* A flow has only its total to go by. */
static Swing *swings_of(const Subject *subject) {
    const Profile *profile = subject->profile;
    Swing *swings = NEW_ZEROED(Swing, profile->frames.count);
    SeriesKind kind = series_kind(profile, subject_metric(subject));
    if (kind == SERIES_LEVEL || kind == SERIES_RUNS) {
        measure_swings(swings, profile, first_track(profile, subject_metric(subject)));
        return swings;
    }
    uint64_t *own = functions_own(profile, subject->column);
    for (size_t frame = 0; frame < profile->frames.count; frame++)
        swings[frame] = (Swing){own[frame], own[frame]};
    free(own);
    return swings;
}

/* A band that is not in the shown census, and too thin to see in any other, is worth no colour. */
static void forget_absent_slivers(Swing *swings, const Subject *subject) {
    uint64_t *own = functions_own(subject->profile, subject->column);
    for (size_t frame = 0; frame < subject->profile->frames.count; frame++)
        if (!own[frame] && swings[frame].most < subject_total(subject) / INVISIBLE_DIVISOR)
            swings[frame] = (Swing){0};
    free(own);
}

FrameList series_leading_frames(const Subject *subject, size_t most) {
    Swing *swings = swings_of(subject);
    if (series_kind(subject->profile, subject_metric(subject)) == SERIES_LEVEL)
        forget_absent_slivers(swings, subject);
    ARRAY(Keyed) order = {0};
    ARRAY_RESERVE(order, 1);
    for (FrameId frame = FRAME_TOO_SMALL + 1; frame < subject->profile->frames.count; frame++) {
        uint64_t change = swings[frame].most - swings[frame].least;
        if (swings[frame].most)
            ARRAY_PUSH(order, (Keyed){~(swings[frame].most / (WEIGHT_OF_CHANGE + 1) +
                                        change / (WEIGHT_OF_CHANGE + 1) * WEIGHT_OF_CHANGE),
                                      frame});
    }
    sort_keyed(order.items, order.count);
    order.count = order.count < most ? order.count : most;
    while (order.count &&
           swings[ARRAY_LAST(order).id].most < swings[order.items[0].id].most / INVISIBLE_DIVISOR)
        order.count--;
    for (size_t i = 0; i < order.count; i++)
        order.items[i].key = unsteadiness(&swings[order.items[i].id]);
    sort_keyed(order.items, order.count);
    FrameList frames = {0};
    for (size_t i = 0; i < order.count; i++)
        ARRAY_PUSH(frames, order.items[i].id);
    free(order.items);
    free(swings);
    return frames;
}
