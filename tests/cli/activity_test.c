/* Eventlogs of programs that were built without profiling. */
#include "support/run.h"
#include "support/scheduler_log.h"

#define RUNNING "ghcflame --to folded --no-annot "
#define BLOCKED RUNNING "--metric blocked "

static void expect_stacks(const char *script, const char *running, const char *blocked) {
    const char *path = scheduler_save(script);
    expect_lines(output_of(RUNNING "%s", path), running);
    if (blocked)
        expect_lines(output_of(BLOCKED "%s", path), blocked);
}

static const char *heading_of(const char *arguments) {
    return output_of("ghcflame --to flat %s | tr '\\n' ' '", arguments);
}

Test(activity, follows_a_thread_across_blocks_that_are_out_of_order) {
    expect_stacks("50 run 1; 60 say STOP job; 70 stop 1 5; 100 label 1 late; block 1;"
                  "10 run 1; 15 say START job; 30 stop 1 12; block 0",
                  "late 15\nlate;job 25\nIDLE 160\n", "late;job;STM 20\n");
}

Test(activity, a_second_label_holds_from_its_time) {
    expect_stacks("0 run 1; 5 label 1 a; 10 say START s; 20 label 1 b; 50 stop 1 5; block 0",
                  "a 10\na;s 10\nb;s 30\n", NULL);
}

Test(activity, spans_need_not_match_or_nest) {
    expect_stacks("0 label 1 t; 0 run 1; 1 say STOP never; 2 say START 7 a; 4 say START b;"
                  "8 say STOP 7 a; 9 say STARTLED; 16 stop 1 5; block 0",
                  "t 2\nt;a 2\nt;a;b 4\nt;b 8\n", NULL);
}

Test(activity, a_log_may_begin_in_mid_run_and_end_in_a_wait) {
    expect_stacks("10 stop 1 8; 20 end; 30 run 2; 40 stop 2 3; block 0",
                  "(unlabelled threads) 20\nIDLE 20\n", "(unlabelled threads);black hole 30\n");
}

Test(activity, every_capability_hears_the_generation) {
    expect_stacks(
        "0 run 1; 10 stop 1 1; 10 gc; 20 end; 21 generation 1;"
        "30 gc; 41 generation 0; 40 end; 50 gc; 55 end; block 0;"
        "11 gc; 25 end; 31 gc; 38 end; block 1",
        "(unlabelled threads) 10\nGC;generation 1 24\nGC;generation 0 17\nGC 5\nIDLE 54\n", NULL);
    expect_lines(output_of(RUNNING "--hide-runtime in.eventlog"), "(unlabelled threads) 10\n");
}

Test(activity, a_collection_on_one_capability_stops_the_program) {
    scheduler_save(
        "0 run 1; 2000 stop 1 1; 2000 gc; 10000 end; 10000 generation 0; block 0; block 1");
    expect_contains(heading_of("in.eventlog"), "GC took 80% of 10");
    expect_contains(heading_of("in.eventlog"), "longest pause 8");
    expect_contains(heading_of("--end 0.000004 in.eventlog"), "GC took 50% of 4");
    expect_contains(heading_of("--end 0.000004 in.eventlog"), "longest pause 2");
}

#define TWO_WAITS "0 label 1 a; 0 run 1; 1 stop 1 7; 1 label 2 b; 1 run 2; 2 stop 2 7;"

Test(activity, waiting_is_a_finding_only_beyond_one_thread_s) {
    scheduler_save(TWO_WAITS "20 run 2; 21 stop 2 5; 99 run 1; 100 stop 1 5; block 0");
    expect_lacks(heading_of("in.eventlog"), "threads waited");
    scheduler_save(TWO_WAITS "60 run 2; 61 stop 2 5; 70 run 1; 100 stop 1 5; block 0");
    expect_contains(heading_of("in.eventlog"), "threads waited 127 ns");
}

Test(activity, a_chart_paints_spans_as_the_user_s) {
    const char *picture = output_of("ghcflame --flamechart $SAMPLES/pool/n2.eventlog");
    expect_contains(picture, "</tspan> Your code");
    expect_lacks(picture, "</tspan> Other libraries");
    scheduler_save("0 label 1 t; 0 run 1; 2 say START s; 5 stop 1 5; block 0");
    expect_lines(run("ghcflame --to folded --hide-libraries in.eventlog").out, "t 2\nt;s 3\n");
}

Test(activity, a_filter_says_what_time_it_leaves_out) {
    scheduler_save("0 run 1; 2000 stop 1 1; 2000 gc; 10000 end; block 0");
    expect_contains(heading_of("--hide-runtime in.eventlog"), "80.0% of the running time.");
}

Test(activity, a_finding_does_not_pass_for_one_about_what_a_filter_keeps) {
    scheduler_save("0 run 1; 2000 stop 1 1; 2000 gc; 10000 end; block 0");
    expect_contains(heading_of("--hide-runtime in.eventlog"), "Before filters: GC took 80%");
    expect_contains(output_of("ghcflame --focus GC in.eventlog"), ">Before filters: GC took 80%");
    expect_lacks(heading_of("in.eventlog"), "Before filters");
}

Test(activity, the_non_moving_collector_pauses_only_to_sync) {
    expect_stacks("0 run 1; 12 stop 1 3; 30 run 1; 40 stop 1 5; block 0; 10 sync; 25 synced; block",
                  "(unlabelled threads) 22\nGC;non-moving sync 13\nIDLE 5\n", NULL);
}

Test(activity, the_runtime_s_threads_do_not_wait_but_explain_waits) {
    expect_stacks("0 label 1 t; 0 label 2 TimerManager; 0 run 2; 1 stop 2 6; 1 run 1; 2 stop 1 7;"
                  "50 run 2; 51 wake 1; 52 stop 2 6; 52 run 1; 53 stop 1 5; block 0",
                  "t 2\nTimerManager 3\nIDLE 48\n", "t;delay (MVar) 50\n");
}

Test(activity, a_log_without_threads_gives_its_spans_and_collections) {
    expect_stacks("10 say START a; 20 gc; 25 end; 25 generation 0; block 0; 40 say STOP a; block 1",
                  "(running or idle) 50\na 25\nGC;generation 0 5\n", NULL);
    expect_failure(run(BLOCKED "in.eventlog"), 1, "+RTS -l");
    expect_failure(run(RUNNING "%s", scheduler_save("1 mark a; 2 say hello; block 0")), 1,
                   "a plain `+RTS -l`");
}

Test(activity, without_threads_spans_that_overlap_do_not_nest) {
    expect_stacks("0 say START a; 1 say START b; 3 say STOP b; 7 say STOP a; block 0",
                  "a 5\na;b 2\n", NULL);
    expect_stacks("0 say START a; 1 say START b; 3 say STOP a; 7 say STOP b; block 0", "a 1\nb 6\n",
                  NULL);
}

Test(activity, a_killed_program_s_capability_is_not_idle_after_its_last_block) {
    const char *path =
        scheduler_save("0 run 1; 10 stop 1 3; block 0; 0 run 2; 90 stop 2 3; block 1");
    Run cut = run("head -c -44 %s | " RUNNING, path);
    cr_expect_str_eq(cut.out, "(unlabelled threads) 100\n");
    expect_contains(cut.err, "stops early");
}

Test(activity, ghc_s_passes_go_under_their_module) {
    expect_stacks(
        "0 run 1; 0 say GHC:started: CodeGen [A.B]; 1 say GHC:started: NCG;"
        "1 mark GHC:started: NCG; 3 say GHC:finished: NCG; 3 say GHC:finished: CodeGen [A.B];"
        "3 say GHC:started: WriteIface [Out/A/B.hi]; 7 say GHC:finished: WriteIface [Out/A/B.hi];"
        "7 say GHC:started: systool:linker; 9 mark mine; 15 stop 1 5; block 0",
        "A.B;CodeGen 1\nA.B;CodeGen;NCG 2\nA.B;WriteIface 4\nsystool:linker 8\n", NULL);
    const char *picture = output_of("ghcflame in.eventlog");
    expect_contains(picture, "mine");
    expect_lacks(picture, "GHC:started");
}

Test(activity, names_made_up_for_each_request_become_one) {
    EventWriter log = {0};
    for (unsigned i = 1; i <= 3000; i++)
        scheduler_add(
            &log,
            format_text("%u run %u; %u label %u conn%u; %u say START get /%xa1/v2; %u stop %u 5", i,
                        i, i, i, i, i, i, i + 1, i));
    scheduler_add(&log, "block 0");
    expect_lines(output_of(RUNNING "%s", event_save(&log)), "IDLE 1\nconn#;get /#/v# 3000\n");
}

Test(activity, spans_that_never_close_stop_nesting) {
    EventWriter log = {0};
    scheduler_add(&log, "0 run 1");
    for (unsigned i = 0; i < 1000; i++)
        scheduler_add(&log, format_text("%u say START tick", i));
    scheduler_add(&log, "1000 stop 1 5; block 0");
    cr_expect_eq(sum_of_counts(output_of(RUNNING "--per-thread %s", event_save(&log))), 1000);
    expect_contains(heading_of("in.eventlog"), "more than 100 deep");
}

Test(activity, time_samples_stay_the_default_beside_it) {
    EventWriter log = {0};
    scheduler_add(&log, "0 run 1; 10 stop 1 5; block 0");
    event_add_centre(&log, 'a', "a");
    event_add_sample(&log, 5, 0, "a");
    const char *path = event_save(&log);
    expect_lines(output_of(RUNNING "%s", path), "MAIN;a 1\n");
    expect_lines(output_of(RUNNING "--metric running %s", path), "(unlabelled threads) 10\n");
    expect_contains(output_of("ghcflame %s", path), "\"running\"");
}

/* The runs' `+RTS -s` gave 0.109 s and a longest pause of 0.0068 s, and then 0.136 s and 0.0048 s.
 */
Test(activity, collections_agree_with_the_runtime_s_own_statistics) {
    uint64_t alone = sum_of_counts(output_of(RUNNING "$SAMPLES/pool/n1.eventlog | grep ^GC"));
    cr_expect_eq((alone + 500000) / 1000000, 109);
    expect_contains(heading_of("$SAMPLES/pool/n1.eventlog"), "longest pause 6.79 ms");
    uint64_t both = sum_of_counts(output_of(RUNNING "$SAMPLES/pool/n2.eventlog | grep ^GC"));
    cr_expect(both / 2 > 136000000 && both / 2 < 142000000);
    expect_contains(heading_of("$SAMPLES/pool/n2.eventlog"), "longest pause 4.83 ms");
}

Test(activity, the_heading_says_that_workers_wait_for_a_lock) {
    expect_contains(heading_of("$SAMPLES/pool/n2.eventlog"), "for a lock (MVar) in “document”");
}

Test(activity, one_run_s_finding_does_not_head_a_sum_or_a_comparison) {
    expect_contains(heading_of("$SAMPLES/pool/n1.eventlog"), "of 363 ms");
    expect_lacks(heading_of("$SAMPLES/pool/n1.eventlog $SAMPLES/pool/n2.eventlog"), "GC took 30%");
    expect_lacks(heading_of("--diff $SAMPLES/pool/n1.eventlog $SAMPLES/pool/n2.eventlog"),
                 "GC took");
}

Test(activity, a_large_pipe_is_read_like_a_file) {
    EventWriter log = {0};
    const char *padding = format_text("5 say %060000d", 0);
    for (unsigned i = 0; i < 200; i++) {
        scheduler_add(&log, format_text("%u run 1; %u stop 1 7", 10 * i, 10 * i + 3));
        scheduler_add(&log, padding);
        event_end_block_of(&log, i % 2);
    }
    const char *path = event_save(&log);
    expect_lines(output_of("cat %s | " BLOCKED, path), "(unlabelled threads);MVar 1393\n");
    expect_failure(run("cat %s | TMPDIR=absent " BLOCKED, path), 1, "temporary file in absent");
}

Test(activity, the_share_of_a_wait_says_which_spans_it_is_of) {
    scheduler_save("0 run 1; 0 stop 1 7; 0 run 2; 0 say START job; 20 stop 2 7; 60 run 1;"
                   "60 stop 1 5; 60 run 2; 60 stop 2 5; block 0");
    expect_contains(heading_of("--metric blocked in.eventlog"),
                    "60% of it on an MVar outside any span");
}
