#include "support/binary_logs.h"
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

Test(budget, a_focus_that_is_gone_may_have_been_renamed) {
    expect_failure(judged("--fail-above 5 --focus gone"), 1, "if a function was renamed");
    const char *before = write_file("before", "main;read 500\nmain;write 500\nmain;log 5\n");
    const char *command = "ghcflame --to folded --fail-above 5 --focus '^(read|write)$' --diff";
    write_file("renamed", "main;read 500\nmain;emit 900\nmain;log 5\n");
    expect_failure(run("%s %s renamed", command, before), 1, "may have been renamed");
    write_file("removed", "main;read 500\nmain;log 900\n");
    output_of("%s %s removed", command, before);
}

Test(budget, a_function_may_have_been_renamed_into_what_is_ignored) {
    const char *command = "ghcflame --to folded --fail-above 5 --ignore ^Log --diff before";
    write_file("before", "main;read 500\nmain;write 500\nmain;Log.say 5\n");
    write_file("renamed", "main;read 500\nmain;Log.write 900\nmain;Log.say 5\n");
    expect_failure(run("%s renamed", command), 1, "may have been renamed");
    write_file("louder", "main;read 500\nmain;write 500\nmain;Log.shout 900\n");
    output_of("%s louder", command);
}

static const char *log_with_cut_stacks(const char *name, int cut_count) {
    EventWriter log = {0};
    event_add_centre(&log, 'a', "outer");
    event_add_centre(&log, 'b', "inner");
    char deep[256] = {0};
    memset(deep, 'b', 255);
    for (int i = 0; i < 100 + cut_count; i++)
        event_add_sample(&log, i, 0, i < 100 ? "ab" : deep);
    output_of("mv %s %s", event_save(&log), name);
    return name;
}

Test(budget, stacks_that_were_cut_may_lie_within_the_focus) {
    const char *sides =
        format_text("--diff %s %s", log_with_cut_stacks("a", 0), log_with_cut_stacks("b", 50));
    expect_failure(run("ghcflame --fail-above 10 --focus outer %s", sides), 1, "were cut short");
    output_of("ghcflame --fail-above 60 --focus outer %s", sides);
    cr_expect_eq(run("ghcflame --fail-above 10 --focus inner %s", sides).status, 3);
}

Test(budget, time_on_one_side_only_is_no_reason_to_judge_allocation) {
    output_of("sed -E 's/[(][0-9]+ ticks/(0 ticks/; s/ [0-9]+( +[0-9]+)$/ 0\\1/' %s > quick.prof",
              sample("logstats.prof"));
    const char *command = "ghcflame --fail-above 2 --diff quick.prof $SAMPLES/logstats.prof";
    expect_failure(run("%s", command), 1, "only one side records any time");
    output_of("%s --alloc", command);
}

Test(budget, rows_of_no_percent_may_hold_what_is_ignored) {
    const char *command = "ghcflame -a --to flat --ignore millis --diff "
                          "$SAMPLES/logstats-percent.prof $SAMPLES/logstats-percent.prof";
    expect_failure(run("%s --fail-above 0.01", command), 1, "too coarse");
    output_of("%s --fail-above 20", command);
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

Test(budget, fails_on_a_sum_of_reports_with_and_without_runtime_costs) {
    expect_failure(run("ghcflame --fail-above 1000 --diff %s %s %s", sample("logstats.prof"),
                       sample("logstats.prof"), sample("logstats-json.prof")),
                   1, "Only some of the files record GC");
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
    expect_failure(run("%s --fail-above 2 --focus millis", command), 1, "nothing is left");
}

static Run judged_sample(const char *budgets) {
    return run("ghcflame --to flat %s --diff $SAMPLES/logstats-fixed.prof $SAMPLES/logstats.prof",
               budgets);
}

Test(budget, each_of_several_is_judged_in_its_own_metric) {
    quiet_output(judged_sample("--fail-above alloc=18 --fail-above time=900%"));
    Run result = judged_sample("--fail-above time=900 --fail-above alloc=17");
    cr_expect_eq(result.status, 3);
    expect_contains(result.err, "over budget: alloc grew by ");
    expect_lacks(result.err, "time grew");
    expect_contains(result.out, "Time: ");
    cr_expect_eq(judged_sample("-a --fail-above 1 --fail-above 900").status, 3);
}

Test(budget, one_that_cannot_be_judged_outweighs_the_others) {
    expect_failure(
        judged_sample("--fail-above alloc=900 --fail-above live=1"), 1,
        "--fail-above live=1 cannot be judged: the two profiles do not both record live");
    Run result = judged_sample("--fail-above aloc=1 --fail-above alloc=1");
    cr_expect_eq(result.status, 1);
    expect_contains(result.err, "alloc grew");
    expect_failure(judged("--fail-above alloc=5"), 1, "folded stacks count what --metric says");
    expect_failure(judged("--fail-above =5"), 2, "as in alloc=2, not `=5`");
    expect_failure(judged("--fail-above alloc="), 2, "--fail-above takes a number");
}

Test(budget, a_metric_that_is_not_shown_has_the_same_doubts) {
    expect_failure(judged_sample("--normalize --fail-above alloc=5"), 1, "could never be exceeded");
    expect_failure(run("ghcflame --to flat --fail-above alloc=0.01 --focus parseLog --diff "
                       "$SAMPLES/logstats.prof $SAMPLES/logstats-percent.prof"),
                   1, "too coarse");
}
