#include "support/binary_logs.h"
#include "support/run.h"

#define FOLD "ghcflame --to folded --no-annot "
#define REAL "$SAMPLES/logstats.eventlog"

enum { MS = 1000000 };

static EventWriter log_with_centres(void) {
    EventWriter log = {0};
    event_add_centre(&log, 'a', "a");
    event_add_centre(&log, 'b', "b");
    return log;
}

Test(eventlog, draws_the_real_sample) {
    const char *stacks = output_of(FOLD REAL);
    cr_expect_eq(sum_of_counts(stacks), 2496);
    expect_contains(stacks, ";phase.\\;LogStats.Parse.parseLog;LogStats.Parse.parseLine 31\n");
    cr_expect_eq(sum_of_counts(output_of(FOLD "--per-thread " REAL " | grep '^capability 1;MAIN'")),
                 2496 / 2);
    const char *chart = output_of("ghcflame --flamechart " REAL);
    expect_contains(chart, ">capability 1</text>");
    expect_contains(chart, ">1.2 s</text>");
    expect_contains(chart, "Time: 2.50 s in 2,496 ticks");
}

Test(eventlog, draws_a_real_one_from_before_ghc_9_2) {
    const char *stacks = output_of(FOLD "$SAMPLES/logstats-ghc9.0.eventlog");
    cr_expect_eq(sum_of_counts(stacks), 2966);
    expect_contains(stacks,
                    "MAIN;main;phase;LogStats.Parse.parseLog;LogStats.Parse.parseLine 15\n");
    expect_contains(stacks, "MAIN;GC 570\n");
}

Test(eventlog, the_end_mark_may_lie_inside_the_last_block_or_after_it) {
    for (int is_old = 0; is_old <= 1; is_old++) {
        EventWriter log = log_with_centres();
        log.is_before_9_2 = is_old;
        event_add_sample(&log, 0, 0, "ab");
        expect_lines(output_of(FOLD "%s", event_save(&log)), "MAIN;a;b 1\n");
    }
}

Test(eventlog, can_be_compared_with_a_report) {
    const char *compared = output_of(FOLD "--diff $SAMPLES/logstats.prof " REAL);
    expect_contains(compared, ";LogStats.Generate.showAddress 10 19\n");
    expect_lacks(compared, "MAIN;GC");
}

Test(eventlog, markers_divide_the_run_however_it_is_read) {
    const char *parsing = output_of(FOLD "--start parse --end report " REAL);
    expect_lacks(parsing, "Report");
    cr_expect_eq(sum_of_counts(output_of(FOLD "--end parse " REAL)) + sum_of_counts(parsing) +
                     sum_of_counts(output_of(FOLD "--start report " REAL)),
                 2496);
    expect_lines(output_of("gzip -c " REAL " | " FOLD "--start parse --end report"), parsing);
    expect_lines(output_of("gzip -c " REAL " >z; " FOLD "--start parse --end report z"), parsing);
}

Test(eventlog, a_repeated_marker_ends_the_window_after_its_start) {
    EventWriter log = log_with_centres();
    for (uint64_t tick = 0; tick < 10; tick++)
        event_add_sample(&log, tick * MS, 0, "a");
    for (uint64_t tick = 8; tick; tick = tick / 4)
        event_add(&log, EVENT_MARKER, tick * MS, SLICE("lap"), 0);
    expect_lines(output_of(FOLD "--start lap --end lap %s", event_save(&log)), "MAIN;a 6\n");
}

Test(eventlog, explains_a_window_that_cannot_be) {
    expect_failure(run(FOLD "--start prase " REAL), 1, "it has `generate`, `parse`");
    expect_failure(run(FOLD "--start report --end parse " REAL), 1,
                   "no marker `parse` comes after");
    expect_failure(run(FOLD "--start 60 " REAL), 1, "the recording ends at 1.");
    expect_failure(run(FOLD "--start 2 --end 1 absent"), 2, "--end must be later");
    expect_failure(run(FOLD "--start -1 absent"), 2, "--start takes seconds");
}

Test(eventlog, live_is_the_largest_census) {
    EventWriter log = log_with_centres();
    static const uint64_t sizes[] = {100, 700, 300};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        event_add(&log, EVENT_CENSUS_BEGIN, (i + 1) * MS, SLICE("\0\0\0\0\0\0\0\0"), 0);
        event_add_heap_sample(&log, sizes[i], "ab");
        event_add_heap_sample(&log, 10 + i, "");
    }
    const char *path = event_save(&log);
    expect_lines(output_of(FOLD "--live %s", path), "MAIN;a;b 700\nMAIN 11\n");
    expect_lines(output_of(FOLD "--live --start 0.0025 %s", path), "MAIN;a;b 300\nMAIN 12\n");
    Run unasked = run("ghcflame %s", path);
    expect_contains(unasked.out, "Peak 711 B at 2");
    cr_expect_str_empty(unasked.err);
    expect_failure(run("ghcflame --time --end 1 %s", path), 1, "+RTS -p -l");
}

Test(eventlog, marks_a_stack_that_the_runtime_cut) {
    EventWriter log = log_with_centres();
    char stack[256] = {0};
    memset(stack, 'a', 255);
    event_add_sample(&log, 0, 0, stack);
    event_add_sample(&log, 0, 0, stack + 1);
    expect_lines(output_of(FOLD "%s | cut -d';' -f1-3", event_save(&log)),
                 "MAIN;(stack cut at 255 frames);a\nMAIN;a;a\n");
}

Test(eventlog, steps_over_info_tables_whatever_length_they_declare) {
    static const int name_sizes[] = {5, 70000};
    for (int variant = 0; variant < 4; variant++) {
        EventWriter log = log_with_centres();
        Writer payload = {0};
        write_slice(&payload, SLICE("\0\0\0\0\0\x40\0\1"));
        write_repeated(&payload, 'n', name_sizes[variant / 2]);
        write_slice(&payload, SLICE("\0THUNK\0Int\0\0Main\0Main.hs:1\0"));
        event_add(&log, EVENT_INFO_TABLE, 0, writer_contents(&payload), variant % 2);
        event_add_sample(&log, 0, 0, "ab");
        event_add(&log, EVENT_INFO_TABLE, 0, writer_contents(&payload), variant % 2);
        event_end_block(&log);
        writer_free(&payload);
        expect_lines(output_of(FOLD "%s", event_save(&log)), "MAIN;a;b 1\n");
    }
}

Test(eventlog, a_corrupt_block_is_refused_or_skipped) {
    static const struct {
        unsigned tag;
        int excess;
    } faults[] = {{999, 0}, {EVENT_END_OF_DATA, 0}, {EVENT_MARKER, 5000}, {EVENT_TIME_SAMPLE, 0}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        EventWriter log = log_with_centres();
        event_add_sample(&log, 0, 0, "a");
        event_add(&log, faults[i].tag, 0, SLICE("twelve bytes and a depth"), faults[i].excess);
        event_add_sample(&log, 0, 0, "ab");
        event_end_block(&log);
        event_add_sample(&log, 0, 0, "b");
        const char *path = event_save(&log);
        bool has_length = faults[i].tag == EVENT_MARKER || faults[i].tag == EVENT_TIME_SAMPLE;
        size_t offset = slice_find(read_file(path), "twelve bytes") - (has_length ? 12 : 10);
        expect_failure(run(FOLD "%s", path), 1,
                       format_text("is corrupt at byte %s:", number_grouped(offset, 0).text));
        expect_lines(run(FOLD "--keep-going %s", path).out, "MAIN;a 1\nMAIN;b 1\n");
    }
}

Test(eventlog, an_undefined_cost_centre_is_damage) {
    EventWriter log = log_with_centres();
    event_add_sample(&log, 0, 0, "a\7");
    const char *path = event_save(&log);
    expect_failure(run(FOLD "%s", path), 1, "cost centre 7");
    expect_lines(run(FOLD "--keep-going %s", path).out, "MAIN;a;(cost centre 7) 1\n");
}

Test(eventlog, one_that_stops_early_is_drawn_with_one_warning) {
    Run result = run("head -c 100000 " REAL " | ghcflame --end print");
    expect_contains(result.out, "Partial: the eventlog stops early");
    cr_expect_str_eq(strchr(result.err, '\n'), "\n");
    expect_contains(result.err, "standard input: the eventlog stops early");
}

Test(eventlog, without_samples_it_names_the_flags) {
    EventWriter log = log_with_centres();
    expect_failure(run("ghcflame %s", event_save(&log)), 1, "run with `+RTS -p -l`");
    expect_failure(run("ghcflame --alloc " REAL), 1, "+RTS -P");
}

Test(eventlog, other_formats_options_are_not_ignored_silently) {
    expect_failure(run(FOLD "--event cycles " REAL), 1, "the file has time, live");
    expect_contains(run(FOLD "--instr-map app " REAL).err, "ignored --instr-map");
}
