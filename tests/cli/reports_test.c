#include "support/run.h"

static const char *const stacks = "main;f;f;g 40\nmain;f 10\nmain;h;f;g 20\nmain;h 30\n";
static const char *const changes = "m;grew 60 90\nm;gone 40 0\nm;same 5 5\nm;new 0 20\n";

/* What follows the heading. */
static const char *body(const char *flags, const char *input) {
    return output_of("ghcflame %s %s > report && sed '1,/^$/d' report", flags,
                     write_file("in", input));
}

Test(reports, flat_ends_with_the_rest) {
    cr_expect_str_eq(body("--to flat --top 2", stacks),
                     "Own      %  Total      %  Function\n"
                     " 60  60.0%     60  60.0%  g\n"
                     " 30  30.0%     50  50.0%  h\n"
                     " 10  10.0%                (2 more functions)\n");
}

Test(reports, flat_lists_what_grew_and_shrank) {
    cr_expect_str_eq(body("--to flat", changes),
                     "Before  After  Change       %  In total       %  Function\n"
                     "    40      0     -40    gone       -40    gone  gone\n"
                     "    60     90     +30  +50.0%       +30  +50.0%  grew\n"
                     "     0     20     +20     new       +20     new  new\n"
                     "     0      0       0               +10   +9.5%  m\n"
                     "     5      5       0                            (1 more function)\n");
}

Test(reports, a_tree_indents_only_at_forks) {
    cr_expect_str_eq(body("--to fractal --top 0", stacks), " Share  Total  Function\n"
                                                           "100.0%    100  main\n"
                                                           " 50.0%     50  ├ h\n"
                                                           " 40.0%     20  │ f\n"
                                                           "100.0%     20  │ g\n"
                                                           " 50.0%     50  └ f\n"
                                                           " 80.0%     40    f\n"
                                                           "100.0%     40    g\n");
}

Test(reports, a_cut_tree_keeps_the_heaviest_and_says_so) {
    cr_expect_str_eq(body("--to graph --reverse --top 3", stacks),
                     " Share  Total  Function\n"
                     "100.0%    100  all\n"
                     " 60.0%     60  g\n"
                     " 60.0%     60  f\n"
                     "\nLighter lines are left out; --top 0 shows all.\n");
    expect_lacks(body("--to graph", "m;big 9999\nm;tiny 1\n"), "tiny");
    expect_contains(body("--to graph --top 3", "m;big 9999\nm;tiny 1\n"), "tiny");
}

Test(reports, stacks_spell_whole_chains) {
    cr_expect_str_eq(body("--to stacks --top 1", stacks), "Own      %  Stack\n"
                                                          " 40  40.0%  g\n"
                                                          "    main → f → f → g\n\n"
                                                          " 60  60.0%  (3 more stacks)\n");
    expect_contains(body("--to stacks --reverse", changes), "-40    gone  gone\n    gone ← m\n");
}

Test(reports, callers_and_callees_add_up_despite_recursion) {
    expect_contains(body("--to callers", stacks), "\n\n"
                                                  "            0    0          0    ← f\n"
                                                  "           20    0         20    ← h\n"
                                                  "           50   10         40    ← main\n"
                                                  " 70.0%     70   10         60  f\n"
                                                  "           60   60          0    → g\n"
                                                  "            0    0          0    → f\n\n");
}

Test(reports, many_neighbours_share_a_line) {
    output_of("seq 12 | sed 's/.*/m;f& &/' > in");
    expect_contains(output_of("ghcflame --to callers in"),
                    " 15   15          0    → (5 more callees)");
    expect_lacks(output_of("ghcflame --to callers --top 0 in"), "more");
}

Test(reports, outputs_that_cannot_compare_say_so) {
    expect_failure(run("ghcflame --to dot --diff a b"), 2, "--to dot cannot show --diff");
    expect_failure(run("ghcflame --to trace --diff a b"), 2, "--to trace");
    expect_failure(run("echo 'a 1 2' | ghcflame --to callers"), 1, "--to callers cannot show");
}

Test(reports, estimates_are_marked) {
    const char *const outputs[] = {"flat", "graph", "stacks", "callers", "markdown"};
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        expect_contains(
            output_of("ghcflame -a --to %s %s", outputs[i], sample("logstats-percent.prof")),
            " ~4");
}

Test(reports, equal_names_are_told_apart) {
    const char *flat =
        output_of("ghcflame -a --top 0 --to flat --no-qualified %s", sample("logstats.prof"));
    expect_contains(flat, "  CAF [GHC.Internal.IO.Encoding]\n");
    expect_contains(flat, "  setCount\n");
}

static const char *on_a_terminal(const char *environment) {
    return output_of("%s script -qec 'ghcflame --to flat %s' /dev/null", environment,
                     write_file("in", stacks));
}

Test(reports, colour_is_for_terminals_that_want_it) {
    expect_contains(on_a_terminal("TERM=xterm NO_COLOR="), "\x1b[31m60.0%");
    expect_lacks(on_a_terminal("TERM=xterm NO_COLOR=1"), "\x1b");
    expect_lacks(on_a_terminal("TERM=dumb NO_COLOR="), "\x1b");
}

static const char *const every_report[] = {"flat",     "graph",     "fractal", "stacks",
                                           "callers",  "json",      "csv",     "dot",
                                           "markdown", "callgrind", "trace"};

Test(reports, no_name_reaches_a_terminal_as_a_control) {
    write_file("in\x1b[2J", "m;\x1b]0:title\a;\xC2\x9B;\xFF 1\n");
    for (size_t i = 0; i < COUNT_OF(every_report); i++) {
        const char *text =
            output_of("ghcflame --to %s --countname '\x1b' --focus '\x1b|m' in*", every_report[i]);
        cr_expect(!strpbrk(text, "\x1b\a\x9B\xFF"), "%s", every_report[i]);
        expect_contains(text, "\xEF\xBF\xBD");
    }
}

/* Each level forks, which is the worst case for indentation. */
Test(reports, output_stays_in_proportion_to_a_deep_tree) {
    output_of(
        "awk 'BEGIN { for (i = 0; i < 1000; i++) { s = s \"f\" i \";\"; print s \"x 1\" }"
        " for (i = 0; i < 90000; i++) printf \"g%%d;\", i %% 30000; print \"x 1000\" }' > in");
    for (size_t i = 0; i < COUNT_OF(every_report); i++) {
        if (strcmp(every_report[i], "stacks") == 0)
            continue;
        const char *top = strcmp(every_report[i], "graph") == 0 ? "--top 0" : "";
        cr_expect_lt(strlen(output_of("ghcflame --to %s %s in", every_report[i], top)), 10000000);
    }
    expect_contains(output_of("ghcflame --to graph --top 0 in"), "+900 ");
}

Test(reports, work_for_every_kind_of_input) {
    const char *const inputs[] = {"logstats-json.prof", "logstats-percent.prof",
                                  "logstats.eventlog", "mandel.perf", "mandel-stacks.txt"};
    for (size_t input = 0; input < COUNT_OF(inputs); input++)
        for (size_t i = 0; i < COUNT_OF(every_report); i++)
            expect_contains(output_of("ghcflame --collapse-recursion --to %s %s", every_report[i],
                                      sample(inputs[input])),
                            input < 3 ? "lookupCount" : "render");
}

Test(reports, survive_cost_without_a_frame) {
    for (size_t i = 0; i < COUNT_OF(every_report); i++)
        cr_expect(*output_of("echo 'a;b 7' | ghcflame --hide . --to %s", every_report[i]));
    expect_contains(body("--to flat --hide main", "main 7\nmain;f 3\n"),
                    "70.0%     10  100.0%  all");
}
