#include "read/metrics.h"
#include "support/random.h"
#include "view/series.h"

#include <criterion/criterion.h>

enum { STEADY = 2, LEAKY, BRIEF, FRAME_COUNT };

static const uint8_t band_of_frame[FRAME_COUNT] = {[LEAKY] = 1, [BRIEF] = 2};
static const Banding banding = {band_of_frame, 3};

/* Each frame has the node one less than its id. */
static Profile profile_with_track(const Metric *metric, Timing timing) {
    Profile profile = profile_new();
    static const char *const labels[] = {"steady", "leaky", "brief"};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        trie_child(&profile.trie, NODE_ROOT, frames_synthetic(&profile.frames, labels[i]));
    const Column *column = profile_add_column(&profile, metric, 0);
    ARRAY_PUSH(profile.tracks, (Track){SLICE(""), column->metric, timing});
    return profile;
}

static void add(Profile *profile, Range time, FrameId frame, uint64_t cost) {
    ARRAY_PUSH(profile->tracks.items[0].samples, (Sample){time.start, time.end, cost, frame - 1});
}

static Series build(const Profile *profile, size_t most_points) {
    const Metric *metric = profile->metrics.items[0];
    return series_build(profile, metric, banding, series_extent(profile, metric), most_points);
}

Test(series, a_flow_keeps_each_bands_cost_however_it_is_sliced) {
    for (uint64_t seed = 0; seed < 20; seed++) {
        Random random = {seed};
        Profile profile = profile_with_track(&metric_nanoseconds, TIMING_SPREAD);
        double expected[3] = {0};
        for (uint64_t time = 100; time < 9000; time += random_below(&random, 50)) {
            FrameId frame = STEADY + (FrameId)random_below(&random, 3);
            uint64_t length = 1 + random_below(&random, 300);
            add(&profile, (Range){time, time + length}, frame, length);
            expected[band_of_frame[frame]] += (double)length;
            time += length;
        }
        Series series = build(&profile, 1 + random_below(&random, 200));
        for (size_t i = 0; i < series.values.count; i++)
            expected[i % 3] -= series.values.items[i];
        for (size_t band = 0; band < 3; band++)
            cr_assert_float_eq(expected[band], 0, 1e-6);
        series_free(&series);
        profile_free(&profile);
    }
}

static Profile leaking_heap(void) {
    Profile profile = profile_with_track(&metric_live, TIMING_INSTANT);
    for (uint64_t census = 1; census <= 100; census++) {
        Range time = {census * 10, census * 10};
        add(&profile, time, STEADY, 1000);
        add(&profile, time, LEAKY, 4 * census);
        if (census == 42)
            add(&profile, time, BRIEF, 300);
    }
    return profile;
}

Test(series, too_many_censuses_keep_the_first_the_last_and_the_peaks) {
    Profile profile = leaking_heap();
    Series series = build(&profile, 10);
    cr_expect_leq(series.positions.count, 13);
    cr_expect(series.positions.items[0] == 10 && ARRAY_LAST(series.positions) == 1000);
    size_t peak = 0;
    while (peak < series.positions.count && series.positions.items[peak] != 420)
        peak++;
    cr_assert_lt(peak, series.positions.count);
    cr_expect_eq(series_total(&series, peak), 1000 + 4 * 42 + 300);
    series_free(&series);
    profile_free(&profile);
}

Test(series, a_slow_leak_outranks_a_large_table_and_lies_above_it) {
    Profile profile = leaking_heap();
    Subject subject = {&profile, NULL, profile.columns.items[0]};
    FrameList one = series_leading_frames(&subject, 1);
    FrameList all = series_leading_frames(&subject, 9);
    cr_expect(one.count == 1 && one.items[0] == LEAKY);
    cr_assert_eq(all.count, 3);
    cr_expect(all.items[0] == STEADY && all.items[1] == BRIEF && all.items[2] == LEAKY);
    free(one.items);
    free(all.items);
    profile_free(&profile);
}

Test(series, a_table_that_is_loaded_and_freed_still_lies_below_a_leak) {
    Profile profile = profile_with_track(&metric_live, TIMING_INSTANT);
    for (uint64_t census = 1; census <= 20; census++) {
        Range time = {census, census};
        if (census < 20)
            add(&profile, time, STEADY, census < 3 ? 300000 * census : 900000);
        add(&profile, time, LEAKY, 400 * census);
    }
    FrameList all = series_leading_frames(&(Subject){&profile, NULL, profile.columns.items[0]}, 9);
    cr_assert_eq(all.count, 2);
    cr_expect(all.items[0] == STEADY && all.items[1] == LEAKY);
    free(all.items);
    profile_free(&profile);
}
