/* Which metric is shown, what is said of it, and comparisons between unlike recordings. */
#include "support/binary_logs.h"
#include "support/run.h"

static const char two_events[] = "app 7 1.0: 100 cycles:u:\n\t1 load (app)\n\n"
                                 "app 7 1.5: 9 page-faults:u:\n\t2 main (app)\n\n"
                                 "app 7 2.0: 30 cycles:k:\n\t1 load (app)\n\n";

Test(metrics, every_perf_event_is_one_under_its_own_name) {
    write_file("in", two_events);
    const char *json = output_of("ghcflame --metric page-faults --to json in");
    expect_contains(json, "\"metric\": \"page-faults\"");
    expect_contains(json, "\"total\": 9,");
    expect_lines(output_of("ghcflame --metric cycles:u --to folded in"), "app;load 100\n");
    expect_lines(output_of("ghcflame --event cycles:k --to folded in"), "app;load 30\n");
    expect_lines(output_of("ghcflame --time --to folded in"), "app;load 100\n");
    expect_contains(output_of("ghcflame --metric cycles in"), "\"id\":\"page-faults\"");
    expect_contains(output_of("ghcflame --metric cycles --to callgrind in"),
                    "events: Cycles PageFaults CyclesK\nsummary: 100 9 30\n");
    expect_failure(run("ghcflame --metric cache in"), 1,
                   "the file has cycles, page-faults, cycles:k");
}

Test(metrics, the_short_forms_are_the_same_as_their_ids) {
    cr_expect_str_eq(output_of("ghcflame --metric alloc --to csv $SAMPLES/logstats.prof"),
                     output_of("ghcflame --alloc --to csv $SAMPLES/logstats.prof"));
}

Test(metrics, time_without_gc_says_so_wherever_its_total_stands) {
    const char *const outputs[] = {"svg", "flat", "markdown", "json", "dot", "callgrind", "trace"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++) {
        const char *command = format_text("ghcflame --to %s", outputs[i]);
        expect_contains(output_of("%s $SAMPLES/logstats.prof", command), "GC not included");
        expect_lacks(output_of("%s $SAMPLES/logstats-json.prof", command), "GC not included");
    }
    expect_lacks(output_of("ghcflame --alloc --to flat $SAMPLES/logstats.prof"), "GC not");
    expect_contains(output_of("ghcflame --batch . $SAMPLES/logstats.prof; cat index.html"),
                    "GC not included");
}

Test(metrics, folded_stacks_on_both_sides_stand_for_any) {
    write_file("a", "main 10\n");
    write_file("b", "main 12\n");
    expect_lines(output_of("ghcflame --alloc --to folded --diff a b"), "main 10 12\n");
    expect_failure(run("ghcflame --alloc a"), 1, "ask for no metric");
}

Test(metrics, a_report_and_its_own_percentages_do_not_differ) {
    output_of("sed -E '/^COST|%%|\\.[0-9] +[0-9]+ +[0-9]+$/s/ +([0-9]+ +[0-9]+|ticks +bytes)$//' "
              "$SAMPLES/logstats.prof > rounded.prof");
    const char *const orders[] = {"rounded.prof $SAMPLES/logstats.prof",
                                  "$SAMPLES/logstats.prof rounded.prof"};
    for (size_t i = 0; i < COUNT_OF(orders); i++) {
        output_of("ghcflame --alloc -o diff.json --diff %s", orders[i]);
        cr_expect_str_eq(
            output_of("jq '.total as $all | [.exact, (.functions | length > 20), ([.functions[] | "
                      ".self_change, .total_change | fabs] | max < $all / 5000)]' -c diff.json"),
            "[false,true,true]\n");
    }
}

Test(metrics, a_focus_on_everything_keeps_the_corrected_figures) {
    const char *command = "ghcflame --alloc --to csv $SAMPLES/logstats-percent.prof";
    expect_lines(output_of("%s --focus MAIN", command), output_of("%s", command));
}

Test(metrics, cost_without_a_frame_on_one_side_leaves_the_whole_unchanged) {
    write_file("a", "x 100\n");
    write_file("b", "x;y 100\n");
    expect_contains(output_of("ghcflame --to csv --hide x --diff a b"),
                    "\"all\",\"\",\"\",0,100,,100,100,,-100,0\n");
}

Test(metrics, a_filters_notice_gives_the_share_of_the_metric_shown) {
    const char *command = "ghcflame --to json --focus parseLog $SAMPLES/logstats.prof";
    expect_contains(output_of("%s --alloc", command), "of the allocation.");
    expect_lacks(output_of("%s --alloc", command), "of the time.");
}

Test(metrics, cost_centres_may_be_defined_after_their_samples_but_not_never) {
    EventWriter late = {0};
    event_add_sample(&late, 0, 0, "a");
    event_add_centre(&late, 'a', "work");
    event_add_sample(&late, 1, 0, "aa");
    expect_lines(output_of("ghcflame --to folded --no-annot %s", event_save(&late)),
                 "MAIN;work 1\nMAIN;work;work 1\n");
    EventWriter child = {0};
    event_add_sample(&child, 0, 0, "a");
    expect_failure(run("ghcflame %s", event_save(&child)), 1, "forkProcess child");
}

Test(metrics, an_eventlog_too_old_for_time_samples_says_so) {
    EventWriter log = {.is_before_8_10 = true, .is_before_9_2 = true};
    event_add_centre(&log, 'a', "work");
    expect_failure(run("ghcflame %s", event_save(&log)), 1, "a GHC before 8.10");
}
