#include "support/run.h"

#include <stdlib.h>

static void write_towers(int count, int depth) {
    output_of("awk 'BEGIN { for (i = 0; i < %d; i++) { printf \"r%%d\", i; "
              "for (j = 1; j < %d; j++) printf \";f%%d\", j %% 2; print \" 1\" } }' > in",
              count, depth);
}

static const char *still(const char *flags) {
    return output_of("ghcflame %s in -o out.svg && sed '/<script/,$d' out.svg", flags);
}

static long boxes(void) {
    return strtol(output_of("grep -c '^<g><title>' out.svg"), NULL, 10);
}

Test(still_limits, rows_are_cut_and_the_viewer_gets_all) {
    static const char *const shapes[] = {"", "--reverse", "--flamechart"};
    write_towers(1, 500);
    expect_lacks(still(""), "Not drawn");
    write_towers(1, 501);
    for (int i = 0; i < 3; i++) {
        expect_contains(still(shapes[i]), "Not drawn: frames more than 500 rows deep.");
        cr_expect_eq(boxes(), 500);
        const char *viewer = output_of("sed -n '/<script/,$p' out.svg");
        expect_contains(viewer, "\"notices\":[],");
        expect_contains(viewer, "\"nodeCount\":502,");
    }
}

Test(still_limits, many_towers_lose_rows_and_not_their_feet) {
    write_towers(400, 300);
    for (int chart = 0; chart < 2; chart++) {
        expect_contains(still(chart ? "--flamechart" : ""), "<title>r399 (1 samples");
        cr_expect_eq(boxes(), 1 + 400 * 124);
    }
}

Test(still_limits, a_thin_spire_is_cut_short) {
    write_towers(1, 200);
    output_of("echo 'wide;leaf 999' >> in");
    expect_contains(still(""), "more than 9 rows deep");
    expect_contains(still(""), "<title>r0 (1 samples");
    expect_lacks(still("--minwidth 0"), "Not drawn");
}

Test(still_limits, a_long_name_is_whole_only_in_the_viewer) {
    output_of("awk 'BEGIN { printf \"x\"; for (i = 0; i < 5000; i++) printf \"é\"; print \"end 1\" "
              "}' > in");
    const char *svg = still("");
    expect_contains(svg, "é… (1 samples");
    expect_contains(svg, "Not drawn: the ends of very long names.");
    expect_contains(output_of("cat out.svg"), "éend\"");
}
