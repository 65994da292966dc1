/* A report that is cut anywhere is refused, or still has its whole total. */
#include "support/load.h"

static void expect_no_silent_loss(const char *name) {
    Slice whole = read_file(sample(name));
    Analysis reference = load_text("--alloc", whole.data);
    uint64_t total = profile_column(&reference.profile, METRIC_ALLOC, 0)->total;
    size_t forgiven = 0;
    for (size_t size = 0; size < whole.size; size += size < 600 ? 7 : whole.size / 150 + 1) {
        const char *path = write_bytes("cut", slice_take(whole, size));
        Analysis strict;
        Analysis lenient;
        bool is_accepted = try_load(&strict, "--alloc", path);
        cr_assert(!is_accepted || profile_column(&strict.profile, METRIC_ALLOC, 0)->total == total,
                  "at %zu", size);
        if (try_load(&lenient, "--alloc --keep-going", path) && !is_accepted) {
            cr_assert_eq(profile_column(&lenient.profile, METRIC_ALLOC, 0)->total, total, "at %zu",
                         size);
            expect_contains(ARRAY_LAST(lenient.profile.notices).text.data, "Partial");
            forgiven++;
        }
        analysis_free(&strict);
        analysis_free(&lenient);
    }
    cr_expect_gt(forgiven, 20);
    analysis_free(&reference);
}

Test(cut, exact_report) {
    expect_no_silent_loss("logstats.prof");
}

Test(cut, percent_report) {
    expect_no_silent_loss("logstats-percent.prof");
}

Test(cut, json_report) {
    expect_no_silent_loss("logstats-json.prof");
}
