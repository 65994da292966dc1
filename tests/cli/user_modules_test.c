#include "support/run.h"

#define REPORT "--to folded \"$SAMPLES\"/logstats.prof"

Test(user_modules, a_mistyped_one_warns) {
    Run mistyped = run("ghcflame -u LogStats -u LogStat " REPORT);
    cr_expect_eq(mistyped.status, 0);
    expect_contains(mistyped.err, "-u LogStat matches no module");
    expect_lacks(mistyped.err, "-u LogStats");
}

Test(user_modules, one_that_a_filter_hides_does_not_warn) {
    expect_lacks(output_of("ghcflame -u LogStats --hide LogStats " REPORT), "LogStats");
}
