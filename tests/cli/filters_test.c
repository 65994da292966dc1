#include "support/run.h"

static Run filtered(const char *flags) {
    return run("ghcflame %s %s", flags,
               write_file("stacks", "main;f;f;g 40\nmain;f 10\nmain;h;f;g 20\nmain;h 30\n"));
}

static uint64_t folded_total(const char *flags, const char *name) {
    return sum_of_counts(output_of("ghcflame --to folded %s %s", flags, sample(name)));
}

Test(filters, may_be_repeated) {
    expect_lines(quiet_output(filtered("--to folded --hide f --hide h")), "main;g 60\nmain 40\n");
}

Test(filters, every_output_with_room_says_what_is_left_out) {
    const char *const outputs[] = {"svg",      "flat", "graph", "fractal",   "stacks", "callers",
                                   "markdown", "json", "dot",   "callgrind", "trace"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        expect_contains(quiet_output(filtered(format_text("--focus f --to %s", outputs[i]))),
                        "Filtered by --focus 'f': leaves out 30.0% of the cost.");
}

Test(filters, name_the_metric_that_the_share_is_of) {
    expect_contains(output_of("ghcflame --alloc --focus parseLog $SAMPLES/logstats.prof"),
                    "% of the allocation.");
}

Test(filters, a_pattern_that_matches_nothing_says_so) {
    Run result = filtered("--to flat --ignore typo");
    cr_expect_eq(result.status, 0);
    expect_contains(result.err, "--ignore 'typo' matches nothing");
    expect_contains(result.out, "(which matches nothing)");
}

Test(filters, leaving_nothing_is_an_error) {
    expect_failure(filtered("--focus typo"), 1, "--focus 'typo' matches nothing");
    expect_failure(filtered("--ignore main"), 1, "nothing is left to show after --ignore 'main'");
}

Test(filters, patterns_see_the_shown_and_the_qualified_name) {
    cr_expect_eq(folded_total("--focus '^phase$'", "logstats.prof"), 1128);
    cr_expect_eq(folded_total("--focus '^Main\\.phase$'", "logstats.prof"), 1128);
}

Test(filters, hiding_the_runtime_drops_just_that) {
    uint64_t runtime =
        folded_total("--focus '^(GC|SYSTEM|IDLE|OVERHEAD_of|DONT_CARE)$'", "logstats-json.prof");
    cr_expect_eq(folded_total("--hide-runtime", "logstats-json.prof") + runtime,
                 folded_total("", "logstats-json.prof"));
}

Test(filters, modules_come_from_frames_or_from_folded_names) {
    expect_contains(output_of("ghcflame --to folded --group-by module %s", sample("logstats.prof")),
                    "\nMAIN;Main_[j];LogStats.Parse 429\n");
    write_file("in", "A.B.f;A.B.g.\\;A..;plain;C.h 1\n");
    expect_lines(output_of("ghcflame --to folded --group-by module in"), "A.B;A;plain;C 1\n");
    expect_contains(filtered("--group-by module").err, "finds no module names");
}

Test(filters, a_hidden_functions_calls_are_not_its_callers) {
    const char *path = sample("logstats.prof");
    expect_contains(output_of("ghcflame --to csv --hide setCount %s | grep recordHit", path),
                    ",116,426,40000\n");
    cr_expect_eq(folded_total("--entries --hide setCount", "logstats.prof"),
                 folded_total("--entries", "logstats.prof"));
}

Test(filters, order_survives) {
    write_file("in", "m;a 1\nm;x;b 2\nm;c 4\nm;b 8\nm;a 16\n");
    cr_expect_str_eq(output_of("ghcflame --to folded --flamechart --hide x --ignore c in"),
                     "m;a 1\nm;b 10\nm;a 16\n");
}

Test(filters, treat_both_sides_of_a_comparison_alike) {
    write_file("before", "m;CAF:go_r1Ab;x 3\nm;old 4\nm 1\n");
    write_file("after", "m;CAF:go_r9Zz;x 5\nm 1\n");
    expect_lines(output_of("ghcflame --to folded --focus 'go|old' --diff before after"),
                 "CAF:go*;x 3 5\nold 4 0\n");
}

Test(filters, the_runtime_is_known_in_folded_stacks_too) {
    output_of("ghcflame %s -o run.folded", sample("logstats-json.prof"));
    cr_expect_eq(sum_of_counts(output_of("ghcflame --to folded --hide-runtime run.folded")),
                 folded_total("--hide-runtime", "logstats-json.prof"));
}

Test(filters, focus_keeps_threads_apart) {
    const char *stacks = output_of(
        "ghcflame --to folded --per-thread --focus '^render_tile$' $SAMPLES/mandel-stacks.txt | "
        "cut -d';' -f1,2 | sed 's/ [0-9]*$//' | sort -u | sed 's/[0-9]//g'");
    cr_expect_str_eq(stacks, "thread ;render_tile\nthread ;render_tile\n");
}

Test(filters, cost_that_is_left_without_a_frame_gets_a_name_in_folded_stacks) {
    expect_contains(quiet_output(filtered("--to folded --hide 'main|h'")), "(no frame) 30\n");
}
