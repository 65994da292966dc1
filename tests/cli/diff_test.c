#include "support/run.h"

static const char *compared(const char *flags, const char *before, const char *after) {
    return output_of("ghcflame %s --diff %s %s", flags, write_file("before", before),
                     write_file("after", after));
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

Test(diff, negate_swaps_the_colours) {
    expect_contains(compared("", "a 1\n", "a 9\n"), "fill=\"#ee7c4e\"/><text");
    expect_contains(compared("--negate", "a 1\n", "a 9\n"), "fill=\"#5e9fe0\"/><text");
}

Test(diff, a_rebuild_that_moves_lines_and_renames_suffixes_changes_nothing) {
    const char *path = sample("logstats.prof");
    output_of("sed -E 's/(CAF:[a-zA-Z0-9]+_r)[0-9A-Za-z]/\\1Z/; s/\\.hs:[0-9]/.hs:9/' %s > rebuilt",
              path);
    cr_assert_neq(run("cmp -s %s rebuilt", path).status, 0);
    cr_expect_str_eq(
        output_of("ghcflame --to folded -a --diff %s rebuilt | awk '$NF != $(NF-1)'", path), "");
}

Test(diff, users_own_suffixes_stay) {
    expect_lines(compared("--to folded", "read_sha1 1\nread_sha2 2\nparse 3\n",
                          "read_sha1 4\nread_sha2 5\nparse_utf8 6\n"),
                 "read_sha1 1 4\nread_sha2 2 5\nparse 3 0\nparse_utf8 0 6\n");
}

Test(diff, ticks_of_another_length_are_converted) {
    const char *path = sample("logstats.prof");
    output_of("sed 's/@ 1000 us/@ 2000 us/' %s > slow", path);
    cr_expect_str_eq(
        output_of("ghcflame --to folded --diff slow %s | awk '2 * $NF != $(NF-1)'", path), "");
}

Test(diff, a_folded_base_matches_by_name) {
    const char *path = sample("logstats.prof");
    output_of("ghcflame -a %s -o base.folded", path);
    cr_expect_str_eq(
        output_of("ghcflame --to folded -a --diff base.folded %s | awk '$NF != $(NF-1)'", path),
        "");
}

Test(diff, has_no_chart) {
    expect_failure(run("ghcflame --flamechart --diff a b"), 2, "--flamechart");
    expect_failure(run("echo 'a 1 2' | ghcflame --flamechart"), 1, "no order");
}
