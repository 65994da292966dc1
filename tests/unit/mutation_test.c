/* A quick, seeded share of what `make fuzz` does. exercise() aborts on a failure that has no
 * message, and the sanitizers on anything worse. */
#include "fuzz/exercise.h"
#include "support/random.h"
#include "support/run.h"

enum { ROUNDS = 60, MOST_CHANGES = 4 };

static void expect_both_outcomes(const char *format, const char *name) {
    Slice original = read_file(sample(name));
    Random random = {original.size};
    size_t drawn = 0;
    for (int round = 0; round < ROUNDS; round++) {
        char *bytes = (char *)copy_text(original);
        for (uint64_t changes = random_below(&random, MOST_CHANGES); changes; changes--)
            bytes[random_below(&random, original.size)] = (char)random_below(&random, 256);
        drawn += exercise(format, (Slice){bytes, original.size - (size_t)round});
    }
    cr_expect(drawn > 0 && drawn < ROUNDS, "%zu of %s's mutants were drawn", drawn, name);
}

Test(mutation, damaged_samples_are_drawn_or_refused_with_a_message) {
    expect_both_outcomes("prof", "logstats.prof");
    expect_both_outcomes("prof", "logstats-percent.prof");
    expect_both_outcomes("json", "logstats-json.prof");
    expect_both_outcomes("eventlog", "logstats.eventlog");
    expect_both_outcomes("eventlog", "pool/n2.eventlog");
    expect_both_outcomes("eventlog", "leak/info-tables.eventlog");
    expect_both_outcomes("hp", "leak/cost-centres.hp");
    expect_both_outcomes("perf", "mandel.perf");
    expect_both_outcomes("xray", "mandel-basic.xray");
    expect_both_outcomes("xray", "mandel-fdr.xray");
    expect_both_outcomes("timings", "logstats-build/timings.txt");
    expect_both_outcomes("ticky", "leak/counters.ticky");
    expect_both_outcomes("eventlog", "leak/counters.eventlog");
    expect_both_outcomes("xray-stacks", "mandel-stacks.txt");
}
