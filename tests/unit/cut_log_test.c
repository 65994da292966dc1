/* A log that is cut anywhere is refused or says that it is partial, unless the cut leaves what
 * could be a whole, shorter recording. */
#include "support/load.h"

static bool says_partial(const Analysis *analysis) {
    for (size_t i = 0; i < analysis->profile.notices.count; i++)
        if (slice_contains(analysis->profile.notices.items[i].text, "artial"))
            return true;
    return false;
}

typedef bool LooksWhole(Slice kept, const Analysis *analysis);

static void expect_cuts_to_show(const char *name, size_t from, size_t to, size_t step,
                                LooksWhole *looks_whole) {
    Slice whole = slice_take(read_file(sample(name)), to);
    size_t drawn = 0;
    for (size_t size = from; size < whole.size; size += step) {
        Slice kept = slice_take(whole, size);
        const char *path = write_bytes("cut", kept);
        for (int lenient = 0; lenient < 2; lenient++) {
            Analysis analysis;
            bool is_drawn = try_load(&analysis, lenient ? "--keep-going --flamechart" : "", path);
            cr_assert(!is_drawn || says_partial(&analysis) || looks_whole(kept, &analysis),
                      "%s cut at %zu", name, size);
            drawn += is_drawn;
            analysis_free(&analysis);
        }
    }
    cr_expect_gt(drawn, 50);
}

static bool never(Slice kept, const Analysis *analysis) {
    (void)kept, (void)analysis;
    return false;
}

Test(cut_log, eventlog) {
    expect_cuts_to_show("logstats.eventlog", 0, SIZE_MAX, 809, never);
    size_t size = read_file(sample("logstats.eventlog")).size;
    expect_cuts_to_show("logstats.eventlog", size - 80, size, 1, never);
}

static bool ends_in_blank_line(Slice kept, const Analysis *analysis) {
    (void)analysis;
    return slice_ends_with(kept, "\n\n");
}

Test(cut_log, perf_script) {
    size_t second_sample = slice_find(read_file(sample("mandel.perf")), "\n\n");
    expect_cuts_to_show("mandel.perf", second_sample - 100, second_sample + 600, 1,
                        ends_in_blank_line);
}

/* Each thread of the sample has written all its calls, and the main thread is last. */
static bool has_whole_threads(Slice kept, const Analysis *analysis) {
    (void)kept;
    enum { CALLS_PER_WORKER = 204 };
    return profile_column(&analysis->profile, METRIC_ENTRIES, 0)->total % CALLS_PER_WORKER == 0;
}

Test(cut_log, xray_basic) {
    expect_cuts_to_show("mandel-basic.xray", 0, SIZE_MAX, 88, has_whole_threads);
}

Test(cut_log, xray_flight_recorder) {
    expect_cuts_to_show("mandel-fdr.xray", 0, SIZE_MAX, 19, never);
}

static bool ends_in_line_break(Slice kept, const Analysis *analysis) {
    (void)analysis;
    return slice_ends_with(kept, "\n");
}

Test(cut_log, xray_stacks) {
    expect_cuts_to_show("mandel-stacks.txt", 0, 400, 1, ends_in_line_break);
}
