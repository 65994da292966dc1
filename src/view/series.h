/* What an overview draws: a metric's tracks, summed by band at each of a row of points. */
#pragma once

#include "view/subject.h"

typedef enum {
    SERIES_NONE,
    SERIES_FLOW,  /* a point is a slice of time, and its values are the cost within that */
    SERIES_LEVEL, /* a point is a census */
    SERIES_RUNS,  /* a point is a run, and its position is the run's id */
} SeriesKind;

/* Which band each stack belongs to, by its last frame. */
typedef struct {
    const uint8_t *of_frame;
    size_t count;
} Banding;

typedef struct {
    SeriesKind kind;
    size_t band_count;
    ARRAY(uint64_t) positions; /* by point, rising; of a slice, its middle */
    ARRAY(double) values;      /* point after point, each with its bands in order */
} Series;

/* SERIES_NONE if the metric has no tracks with times or runs. */
SeriesKind series_kind(const Profile *profile, const Metric *metric);

/* From the start of its first sample to the end of its last. Runs take one unit each. */
Range series_extent(const Profile *profile, const Metric *metric);

/* A flow is cut into `most_points` slices of `extent`. Of more censuses than that, the largest in
 * each such slice is taken. */
Series series_build(const Profile *profile, const Metric *metric, Banding banding, Range extent,
                    size_t most_points);

/* The same for readings, as a level with one band. */
Series series_of_readings(const Readings *readings, Range extent);

void series_free(Series *series);

static inline double series_total(const Series *series, size_t point) {
    double total = 0;
    for (size_t band = 0; band < series->band_count; band++)
        total += series->values.items[point * series->band_count + band];
    return total;
}

/* At most `most` functions that tell the story: those whose own cost is largest or changes most.
 * The steadiest come first, so that a stack of them is easy to read. The caller frees `items`. */
FrameList series_leading_frames(const Subject *subject, size_t most);
