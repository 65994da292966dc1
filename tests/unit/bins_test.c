/* However few samples the tracks may keep, totals and ranges of whole bins stay exact. */
#include "read/metrics.h"
#include "read/recorder.h"
#include "support/random.h"

#include <criterion/criterion.h>

enum { SAMPLES = 6000, STACKS = 5, THREADS = 3, LIMIT = 500 };

typedef struct {
    Profile profile;
    Sample originals[SAMPLES];
} Recording;

static const ReadOptions charting = {.max_samples = LIMIT, .wants_order = true};

static Recording *record(uint64_t seed, Timing timing, Range range, ReadOptions options) {
    Recording *recording = NEW_ZEROED(Recording, 1);
    Profile *profile = &recording->profile;
    *profile = profile_new();
    Reader reader = {.options = &options, profile, .range = range};
    Recorder recorder = recorder_new(&reader);
    Column *column = profile_add_column(profile, &metric_nanoseconds, 0);
    Random random = {seed};
    uint64_t clocks[THREADS] = {0};
    for (size_t i = 0; i < SAMPLES; i++) {
        uint64_t thread = random_below(&random, THREADS);
        TrackId track = recorder_track(&recorder, (Thread){"thread", thread}, column, timing);
        NodeId node = trie_child(&profile->trie, NODE_ROOT, (FrameId)random_below(&random, STACKS));
        uint64_t start = clocks[thread] + random_below(&random, 50);
        clocks[thread] = start + random_below(&random, i % 500 ? 100 : 9000);
        Sample *sample = &recording->originals[i];
        *sample = (Sample){start, timing == TIMING_SPREAD ? clocks[thread] : start,
                           clocks[thread] - start, node};
        cr_assert(timing == TIMING_SPREAD
                      ? recorder_add_stretch(&recorder, track, (Range){start, sample->end}, node)
                      : recorder_add_instant(&recorder, track, start, node, sample->cost));
    }
    recorder_finish(&recorder);
    return recording;
}

static uint64_t cost_within(const Sample *samples, size_t count, Timing timing, NodeId node,
                            Range range) {
    uint64_t sum = 0;
    for (const Sample *sample = samples; sample < samples + count; sample++) {
        uint64_t start = sample->start > range.start ? sample->start : range.start;
        uint64_t end = sample->end < range.end ? sample->end : range.end;
        if (sample->node != node)
            continue;
        if (timing == TIMING_INSTANT)
            sum += range_holds(range, sample->start) ? sample->cost : 0;
        else if (start < end)
            sum += sample->cost * (end - start) / (sample->end - sample->start);
    }
    return sum;
}

static void check_range(const Recording *recording, Timing timing, Range range) {
    const Profile *profile = &recording->profile;
    for (NodeId node = 1; node < profile->trie.count; node++) {
        uint64_t kept = 0;
        for (const Track *track = profile->tracks.items; track < ARRAY_END(profile->tracks);
             track++)
            kept += cost_within(track->samples.items, track->samples.count, timing, node, range);
        cr_assert_eq(kept, cost_within(recording->originals, SAMPLES, timing, node, range));
    }
}

Test(bins, ranges_of_whole_bins_are_exact_and_samples_do_not_overlap) {
    for (uint64_t seed = 0; seed < 8; seed++) {
        Timing timing = seed % 2 ? TIMING_SPREAD : TIMING_INSTANT;
        Recording *recording = record(seed, timing, WHOLE_RUN, charting);
        const Track *track = &recording->profile.tracks.items[0];
        cr_assert(track->bin_width && track->samples.count < SAMPLES / THREADS * 3 / 4);
        for (size_t i = 1; i < track->samples.count; i++)
            cr_assert_leq(track->samples.items[i - 1].end, track->samples.items[i].start);
        check_range(recording, timing, WHOLE_RUN);
        for (uint64_t bin = 1; bin < 100; bin += 9)
            check_range(recording, timing,
                        (Range){bin * track->bin_width, (2 * bin + 1) * track->bin_width});
        profile_free(&recording->profile);
        free(recording);
    }
}

Test(bins, the_range_of_the_options_is_exact_wherever_it_falls) {
    for (Timing timing = TIMING_INSTANT; timing <= TIMING_SPREAD; timing++) {
        Range range = {12345, 98765};
        Recording *recording = record(1, timing, range, charting);
        const Column *column = recording->profile.columns.items[0];
        for (NodeId node = 1; node < recording->profile.trie.count; node++)
            cr_expect_eq(column->own[node],
                         cost_within(recording->originals, SAMPLES, timing, node, range));
        profile_free(&recording->profile);
        free(recording);
    }
}

Test(bins, threads_are_pooled_before_the_limit_gives_way) {
    for (Timing timing = TIMING_INSTANT; timing <= TIMING_SPREAD; timing++) {
        Recording *recording = record(2, timing, WHOLE_RUN, (ReadOptions){.max_samples = LIMIT});
        const Track *track = &recording->profile.tracks.items[0];
        cr_assert(recording->profile.tracks.count == 1 && !track->name.size);
        cr_assert_leq(track->samples.count, LIMIT);
        for (uint64_t bin = 0; bin < 20; bin += 3)
            check_range(recording, timing,
                        (Range){bin * track->bin_width, (2 * bin + 1) * track->bin_width});
        profile_free(&recording->profile);
        free(recording);
    }
}
