#include "support/run.h"

static Run judged(const char *flags) {
    return run("ghcflame --to folded %s --diff %s %s", flags,
               write_file("before", "main;parse 600\nmain;gone 400\n"),
               write_file("after", "main;parse 900\nmain;added 107\n"));
}

Test(budget, growth_of_exactly_the_budget_is_within_it) {
    quiet_output(judged("--fail-above 0.7"));
    cr_expect_eq(judged("--fail-above 0.699").status, 3);
    quiet_output(judged("--fail-above 50% --focus parse"));
    cr_expect_eq(judged("--fail-above 49.9% --focus parse").status, 3);
}

Test(budget, names_what_grew_and_still_writes) {
    Run result = judged("--fail-above 0");
    cr_expect_eq(result.status, 3);
    expect_contains(result.out, "main;parse 600 900\n");
    expect_contains(result.err, "after: over budget: samples grew by 0.70%, from 1,000 to 1,007");
    expect_contains(result.err, "  parse: +300 (+50.0%), from 600 to 900\nghcflame:   added: +107");
    expect_lacks(result.err, "gone");
}

Test(budget, reads_stacks_with_two_counts) {
    cr_expect_eq(run("echo 'a 10 12' | ghcflame --fail-above 19").status, 3);
    output_of("echo 'a 10 12' | ghcflame --fail-above 20");
}

Test(budget, takes_only_a_percentage) {
    expect_failure(judged("--fail-above -1"), 2, "--fail-above takes a number");
    expect_failure(judged("--fail-above nan"), 2, "--fail-above takes a number");
    expect_failure(judged("--fail-above 5MB"), 2, "--fail-above takes a number");
}

Test(budget, fails_without_a_cost_to_compare) {
    expect_failure(run("echo 'a 1' | ghcflame --fail-above 5"), 1, "nothing to compare with");
    expect_failure(run("echo 'a 0 1' | ghcflame --fail-above 5"), 1, "the base has no cost");
    expect_failure(run("echo 'a 1 0' | ghcflame --fail-above 5"), 1, "later profile has no cost");
    expect_failure(judged("--fail-above 5 --focus added"), 1, "no cost in the base");
    expect_failure(judged("--fail-above 5 --focus typo"), 1, "matches nothing");
}

Test(budget, a_function_that_is_gone_keeps_it_with_a_warning) {
    Run result = judged("--fail-above 5 --focus gone");
    cr_expect_eq(result.status, 0);
    expect_contains(result.err, "if a function was renamed");
}

Test(budget, normalizing_judges_only_a_share_that_could_grow_so_much) {
    expect_failure(judged("--fail-above 5 --normalize"), 1, "could never be exceeded");
    expect_failure(judged("--fail-above 5 --normalize --focus main"), 1, "could never be");
    expect_failure(judged("--fail-above 70 --normalize --focus parse"), 1, "could never be");
    cr_expect_eq(judged("--fail-above 48 --normalize --focus parse").status, 3);
    quiet_output(judged("--fail-above 49.5 --normalize --focus parse"));
}

static void expect_unjudged_either_way(const char *flags, const char *whole, const char *part) {
    const char *command = format_text("ghcflame --fail-above 1000 --to folded %s --diff", flags);
    output_of("%s %s %s", command, whole, whole);
    expect_failure(run("%s %s %s", command, whole, part), 1, "needs two whole profiles");
    expect_failure(run("%s %s %s", command, part, whole), 1, "needs two whole profiles");
}

Test(budget, fails_on_a_partial_profile) {
    output_of("head -n 200 %s > cut.prof", sample("logstats.prof"));
    expect_unjudged_either_way("--keep-going", sample("logstats.prof"), "cut.prof");
    output_of("head -c -3000 %s > cut.eventlog", sample("logstats.eventlog"));
    expect_unjudged_either_way("", sample("logstats.eventlog"), "cut.eventlog");
    expect_unjudged_either_way("", write_file("whole", "a 1\nb 2\n"), write_file("cut", "a 1\nb"));
    output_of("gzip < %s | head -c -4 > cut.gz", sample("logstats.prof"));
    expect_unjudged_either_way("--keep-going", sample("logstats.prof"), "cut.gz");
}

Test(budget, fails_on_a_skipped_line_among_the_stacks) {
    expect_unjudged_either_way("", write_file("whole", "a 1\nb 2\n"),
                               write_file("odd", "a 1\nb 2ms\nc 1\n"));
}

Test(budget, runtime_costs_of_one_side_hide_no_growth) {
    const char *sides =
        "--alloc --fail-above 17 --diff $SAMPLES/logstats-fixed.prof $SAMPLES/logstats-json.prof";
    Run grown = run("ghcflame --to flat %s", sides);
    expect_contains(grown.err, "bytes grew by 17.81%");
    expect_contains(grown.out, "Only one side records GC");
    expect_contains(
        output_of(
            "ghcflame --to flat --alloc --diff $SAMPLES/logstats-json.prof $SAMPLES/logstats.prof"),
        "2.56 GB → 2.56 GB");
}

Test(budget, with_one_folded_side_needs_the_metric) {
    output_of("ghcflame --alloc $SAMPLES/logstats-fixed.prof -o small.folded");
    const char *command = "ghcflame --fail-above 2 --to flat";
    expect_failure(run("%s --diff small.folded $SAMPLES/logstats.prof", command), 1,
                   "add --time or --alloc");
    expect_contains(run("%s -a --diff small.folded $SAMPLES/logstats.prof", command).err,
                    "grew by 17.81%");
    expect_contains(output_of("%s -a --diff $SAMPLES/logstats.prof small.folded", command),
                    "-15.1%");
}

Test(budget, an_estimated_part_is_judged_only_where_rounding_cannot_matter) {
    const char *command =
        "ghcflame -a --to flat --diff $SAMPLES/logstats.prof $SAMPLES/logstats-percent.prof";
    output_of("%s --fail-above 0.001", command);
    output_of("%s --fail-above 10 --focus parseLog", command);
    expect_failure(run("%s --fail-above 0.01 --focus parseLog", command), 1, "too coarse");
    expect_failure(run("%s --fail-above 2 --focus millis", command), 1, "too coarse");
}
