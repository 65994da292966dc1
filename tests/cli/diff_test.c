#include "support/run.h"

#include <stdio.h>

static const char *compared(const char *flags, const char *before, const char *after) {
    return output_of("ghcflame %s --diff %s %s", flags, write_file("before", before),
                     write_file("after", after));
}

/* Every stack of the comparison has `factor` times its cost in the base, and all cost is there. */
static void expect_scaled(const char *flags, const char *base, const char *after, int factor) {
    uint64_t total = sum_of_counts(output_of("ghcflame --to folded %s %s", flags, after));
    cr_assert_gt(total, 0);
    const char *both = output_of("ghcflame --to folded %s --diff %s %s", flags, base, after);
    cr_expect_eq(sum_of_counts(both), total);
    cr_expect_str_eq(output_of("awk '%d * $NF != $(NF-1)' %s", factor, write_file("both", both)),
                     "");
}

Test(diff, keeps_both_sides) {
    expect_lines(compared("--to folded", "m;a 6\nm;gone 4\n", "m;a 9\nm;new 2.5\n"),
                 "m;a 6 9\nm;gone 4 0\nm;new 0 2.5\n");
    const char *svg = compared("", "m;a 6\nm;gone 4\n", "m;a 9\n");
    expect_contains(svg, "<title>a (9 samples, 100.00%; was 6, +3, +50.0%)</title>");
    expect_contains(svg, "fill=\"url(#ghcflame-hatch)\"/><text x=\"827.62\"");
    expect_contains(svg, "fill=\"url(#ghcflame-hatch)\"/><text x=\"19\""); /* in its caller */
}

Test(diff, normalize_scales_the_base_to_exactly_the_same_total) {
    expect_lines(compared("--to folded --normalize", "a 1\nb 1\nc 1\n", "a 10\n"),
                 "a 3 10\nb 4 0\nc 3 0\n");
}

Test(diff, normalize_keeps_what_a_report_s_summary_corrects) {
    const char *path = sample("logstats-percent.prof");
    output_of("sed 's/2,555,763,880 bytes/5,111,527,760 bytes/' %s > doubled", path);
    const char *table = output_of("ghcflame --alloc --normalize --to flat --diff doubled %s", path);
    expect_contains(table, "2.56 GB → 2.56 GB");
    const char *largest = strstr(strstr(table, " Function\n"), "\n") + 1;
    char before[16];
    char after[16];
    cr_assert_eq(sscanf(largest, "%15s %*s %15s", before, after), 2);
    cr_expect_str_eq(before, after);
}

Test(diff, a_sum_that_has_some_gc_loses_it_against_a_base_with_none) {
    const char *both = "\"$SAMPLES\"/logstats.prof \"$SAMPLES\"/logstats-json.prof";
    expect_lacks(output_of("ghcflame --to flat %s", both), "GC not included");
    expect_lacks(output_of("ghcflame --to folded --diff %s %s", sample("logstats.prof"), both),
                 ";GC ");
}

Test(diff, the_heading_names_the_function_behind_a_notable_change) {
    const char *base = "main;load 900\nmain;save;a 50\nmain;save;b 50\n";
    const char *grown = "main;load 900\nmain;save;a 150\nmain;save;b 150\n";
    expect_contains(compared("", base, grown), ">The largest rise is in save<");
    expect_contains(compared("", grown, base), ">The largest fall is in save<");
    expect_lacks(compared("", base, "main;load 910\nmain;save;a 50\nmain;save;b 50\n"), "rise is");
    expect_lacks(compared("--normalize", base, grown), "rise is");
}

Test(diff, negate_swaps_the_colours) {
    expect_contains(compared("", "a 1\n", "a 9\n"), "fill=\"#ee7c4e\"/><text");
    expect_contains(compared("--negate", "a 1\n", "a 9\n"), "fill=\"#5e9fe0\"/><text");
}

Test(diff, a_rebuild_that_moves_lines_and_renames_suffixes_changes_nothing) {
    const char *path = sample("logstats.prof");
    output_of("sed -E 's/(CAF:[a-zA-Z0-9]+_r)[0-9A-Za-z]/\\1Z/; s/\\.hs:\\(?/&10/' %s > rebuilt",
              path);
    cr_assert_neq(run("cmp -s %s rebuilt", path).status, 0);
    expect_scaled("-a", path, "rebuilt", 1);
}

Test(diff, users_own_suffixes_stay) {
    expect_lines(compared("--to folded", "read_sha1 1\nread_sha2 2\nparse 3\n",
                          "read_sha1 4\nread_sha2 5\nparse_utf8 6\n"),
                 "read_sha1 1 4\nread_sha2 2 5\nparse 3 0\nparse_utf8 0 6\n");
}

Test(diff, ticks_of_another_length_are_converted) {
    const char *path = sample("logstats.prof");
    output_of("sed 's/@ 1000 us/@ 2000 us/' %s > slow", path);
    expect_scaled("", "slow", path, 2);
}

Test(diff, a_folded_base_matches_by_name) {
    const char *path = sample("logstats.prof");
    output_of("ghcflame -a %s -o base.folded", path);
    expect_scaled("-a", "base.folded", path, 1);
}

Test(diff, reversed_hatches_a_stack_whose_own_cost_vanished) {
    const char *svg = compared("--reverse --width 642", "main;render 600\nmain;render;helper 10\n",
                               "main;render;helper 10\n");
    const char *box = strstr(svg, "<title>render (0 samples");
    cr_assert_not_null(box);
    const char *line = format_text("%.*s", (int)strcspn(box, "\n"), box);
    expect_contains(line, "width=\"600\"");
    expect_contains(line, "url(#ghcflame-hatch)");
}

Test(diff, has_no_chart) {
    expect_failure(run("ghcflame --flamechart --diff a b"), 2, "--flamechart");
    expect_failure(run("echo 'a 1 2' | ghcflame --flamechart"), 1, "no order");
}

Test(diff, folded_names_lose_only_the_unique_of_a_caf) {
    expect_lines(compared("--to folded", "decode_utf8 1\nM.CAF:lvl3_r2pV 2\nmain5 3\n",
                          "decode_base64 4\nM.CAF:lvl7_r3xA 5\nmain7 6\n"),
                 "decode_utf8 1 0\ndecode_base64 0 4\nM.CAF:lvl* 2 5\nmain5 3 0\nmain7 0 6\n");
}

#define ON(thread, cost) thread " 1.5: " cost " cycles:\n\t1 f (/app)\n\n"

Test(diff, threads_pair_by_name_and_then_in_order_of_their_starts) {
    expect_lines(compared("--to folded --per-thread",
                          ON("app 7", "1") ON("pool 9", "3") ON("pool 8", "2") ON("log 10", "4"),
                          ON("app 8", "10") ON("timer 9", "50") ON("pool 10", "20")
                              ON("pool 12", "30")),
                 "thread 8;app;f 1 10\nthread 9;timer;f 0 50\nthread 10;pool;f 2 20\n"
                 "thread 12;pool;f 3 30\nthread 10 (2);log;f 4 0\n");
    expect_lines(output_of("ghcflame --to folded --per-thread --trend --growth before before after "
                           "| grep pool"),
                 "thread 10;pool;f 2 20\nthread 12;pool;f 3 30\n");
}

Test(diff, threads_of_one_process_pair_by_id) {
    expect_lines(
        compared("--to folded --per-thread", ON("app 7", "1") ON("app 8", "2"), ON("app 8", "20")),
        "thread 7;app;f 1 0\nthread 8;app;f 2 20\n");
}
