#include "support/run.h"

static const char *refolded(const char *flags, const char *stacks) {
    return output_of("ghcflame --to folded %s %s", flags, write_file("in", stacks));
}

static Run attempt(const char *flags, const char *stacks) {
    return run("ghcflame --to folded %s %s", flags, write_file("in", stacks));
}

Test(folded, equal_stacks_add_up) {
    expect_lines(refolded("", "a;b 1\na;c 2\na;b 3\na 4\n"), "a 4\na;b 4\na;c 2\n");
}

Test(folded, a_name_that_extends_the_previous_one_is_another_frame) {
    const char *stacks = "a;b 1\na;bc 2\na;b;c 3\na;b.x;c 4\na 5\nab 6\n";
    expect_lines(refolded("", stacks), stacks);
}

Test(folded, reads_files_as_people_save_them) {
    static const char *const variants[] = {
        "a;b 3\r\n\r\na 1\r\n",
        "a;b 3\ra 1\r",
        "\uFEFFa;b 3\na 1",
        "a;b\t3\na    1  \n",
        "# interval: 100\n#note 5\na;b 3\na 1\n",
        "  a;b 3\n  a 1\n\n\n",
    };
    for (size_t i = 0; i < COUNT_OF(variants); i++)
        expect_lines(refolded("", variants[i]), "a 1\na;b 3\n");
}

Test(folded, keeps_fractions_exactly) {
    expect_lines(refolded("", "a 2\nb 0.1\nb .2\nc 1.25e-3\nd 1e3\ne 7.\n"),
                 "a 2\nb 0.3\nc 0.00125\nd 1000\ne 7\n");
}

Test(folded, keeps_annotations_unless_asked_not_to) {
    const char *stacks = "a_[j];b_[k];c_[i];d_[w];e_[x] 1\n";
    expect_lines(refolded("", stacks), stacks);
    expect_lines(refolded("--no-annot", stacks), "a;b;c;d;e_[x] 1\n");
}

Test(folded, names_empty_frames) {
    expect_lines(refolded("", "a;;b 1\n"), "a;(unnamed);b 1\n");
}

Test(folded, two_counts_only_if_every_line_has_them) {
    expect_lines(refolded("--reverse", "a;worker 2 30\na;b 1\n"), "worker 2;a 30\nb;a 1\n");
    expect_lines(refolded("--reverse", "a;worker 2 30\na;b 0 1\n"), "worker;a 2 30\nb;a 0 1\n");
    expect_lines(refolded("--reverse --from folded", "a;worker 2 30\n"), "worker 2;a 30\n");
    expect_failure(attempt("--from diff", "a 1 2\nb 3\n"), 1, "in:2: this stack has one count");
}

Test(folded, a_chart_keeps_the_order) {
    cr_expect_str_eq(refolded("--flamechart", "b 1\na 2\na 1\nb 4\n"), "b 1\na 3\nb 4\n");
}

Test(folded, skips_chatter_aloud) {
    Run result = attempt("", "Attaching 2 probes...\na;b 3\n");
    cr_expect_str_eq(result.out, "a;b 3\n");
    expect_contains(result.err, "in:1: skipped this line");
}

Test(folded, a_title_that_ends_in_a_number_is_questioned) {
    Run kept = attempt("", "Nightly run 7\na;b 3\n");
    expect_lines(kept.out, "Nightly run 7\na;b 3\n");
    expect_contains(kept.err, "in:1: read this line as a stack and its count; if it is a title");
    expect_contains(attempt("", "Run 7\r\n\r\na;b 3\r\n").err, "if it is a title");
    expect_failure(attempt("", "Nightly run 7\na;b 3 4\n"), 1, "if it is a title");
    quiet_output(attempt("", "idle 7\na;b 3\n"));
    quiet_output(attempt("", "Web Content 7\n\nWeb Content;worker 1 3\n"));
}

Test(folded, refuses_a_stack_without_a_usable_count) {
    static const char *const lines[] = {"a;c", "a;c -4", "a;c 1,234", "c 1,5"};
    for (size_t i = 0; i < COUNT_OF(lines); i++) {
        const char *stacks = format_text("a;b 3\n%s\n", lines[i]);
        expect_failure(attempt("", stacks), 1, "in:2: this stack ends in");
        cr_expect_str_eq(attempt("--keep-going", stacks).out, "a;b 3\n");
    }
    expect_contains(run("ghcflame --keep-going in").out, "Partial: in is damaged");
}

/* Enough stacks and names for every short cut, with callers that are long and out of order. */
Test(folded, a_large_shuffled_file_reads_back) {
    output_of("awk 'BEGIN { for (i = 0; i < 160000; i++) { n = i * 7919 %% 160000; printf "
              "\"r%%d%%0130d;c%%d;f%%d %%d\\n\", n %% 50, 0, n %% 3000, n %% 40001, i + 1 "
              "} }' > in && sort in > sorted");
    output_of("ghcflame --to folded in | sort | cmp - sorted");
    output_of("ghcflame --to folded sorted | sort | cmp - sorted");
    output_of("sed '150007s/ .*/ 1,5/' in > damaged");
    expect_failure(run("ghcflame damaged"), 1, "damaged:150007: this stack ends in `1,5`");
}

Test(folded, a_late_overflow_names_its_line) {
    output_of("{ seq -f 'a;b%%g 1' 130; echo a 9223372036854775807; echo a 1; } > in");
    expect_failure(run("ghcflame in"), 1, "in:131: the total is too large");
}

Test(folded, refuses_sums_that_overflow) {
    expect_failure(attempt("", "a 9223372036854775807\nb 1\n"), 1, "in:2: the total is too large");
    expect_failure(attempt("", "a 9223372036854775807\nb 0.5\n"), 1,
                   "in:2: the total is too large");
    expect_failure(attempt("", "a 1e30\n"), 1, "in:1: the count is too large");
}

Test(folded, refuses_prose) {
    expect_failure(attempt("", "Dear reader,\nthis is no profile.\n"), 1,
                   "in:1: this is not a profile");
}
