#include "support/run.h"

static const char stacks[] = "m;$wgo 1\nm;<|> 2\nm;<$> 4\nm;main.\\ 8\nm;(unnamed) 16\n"
                             "m;unnamed 32\nm;go1 64\nm;god 128\nm;é 256\nm;è 512\n"
                             "m;Data.Map.insert 1024\nm;GHC.Num.* 2048\nm;GHC.Num.+ 4096\n";

static Run focused(const char *pattern) {
    return run("ghcflame --to folded --focus '%s' %s", pattern, write_file("in", stacks));
}

static void expect_focus(const char *pattern, uint64_t cost) {
    cr_expect_eq(sum_of_counts(quiet_output(focused(pattern))), cost, "--focus '%s'", pattern);
}

Test(patterns, part_of_a_name_means_that_text) {
    expect_focus("$wgo", 1);
    expect_focus("<|>", 2);
    expect_focus("main.\\", 8);
    expect_focus("(unnamed)", 16);
    expect_focus("GHC.Num.*", 2048);
}

Test(patterns, other_text_is_an_expression) {
    expect_focus("^Data\\.Map", 1024);
    expect_focus("god|insert", 128 + 1024);
    expect_focus("go\\d", 64);
    expect_focus("go[[:digit:]]", 64);
    expect_focus("(?:GHC.Num.*)", 2048 + 4096);
}

Test(patterns, a_dot_matches_any_name) {
    expect_focus(".", sum_of_counts(stacks));
    expect_focus(".*", sum_of_counts(stacks));
    expect_focus(".+", sum_of_counts(stacks));
}

Test(patterns, match_characters) {
    expect_focus("[é]", 256);
    expect_focus("^\\u00e8$", 512);
    write_file("in", "m;caf\xe9_go1 1\nm;x 2\n");
    cr_expect_eq(sum_of_counts(output_of("ghcflame --to folded --focus 'go\\d' in")), 1);
}

Test(patterns, mean_the_same_on_both_sides) {
    write_file("old", "m;<$> 4\nm;>>= 8\n");
    write_file("new", "m;<$> 4\nm;<|> 1\n");
    expect_lines(output_of("ghcflame --to folded --focus '<|>' --diff old new"), "<|> 0 1\n");
    expect_lines(output_of("ghcflame --to folded --focus '<|>' --diff new old"), "<|> 1 0\n");
}

Test(patterns, a_malformed_one_is_refused) {
    expect_failure(focused("go("), 1, "--focus 'go(' is part of no name, and is not a regular");
    expect_failure(run("ghcflame --hide \"$(printf %%20000s | tr ' ' '(')\" in"), 1,
                   "(((…' is part of no name");
}

Test(patterns, cost_is_bounded) {
    run("echo \"m;$(printf %%5000s | tr ' ' a)b 1\" > in; echo 'm;x 2' >> in");
    cr_expect_eq(sum_of_counts(output_of("ghcflame --to folded --focus 'a{1,32767}b' in")), 1);
    cr_expect_eq(sum_of_counts(output_of("ghcflame --to folded --focus '^(a|c)*b' in")), 1);
    expect_failure(run("ghcflame --focus '^(a|aa)+$' in"), 1, "backtracks too much");
}
