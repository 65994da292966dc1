/* The spool that holds censuses, and the track that is thinned from it. */
#include "read/formats.h"
#include "support/random.h"
#include "support/run.h"
#include "transform/census.h"

static Slice record_of_size(char *buffer, size_t size) {
    return (Slice){memset(buffer, (int)size, size), size};
}

Test(spool, gives_back_records_from_memory_and_from_its_file) {
    enum { RECORDS = 120, LARGEST = 400000 };
    static char buffer[LARGEST];
    Spool *spool = spool_new();
    Random random = {1};
    for (int i = 0; i < RECORDS; i++)
        spool_add(spool, record_of_size(buffer, random_below(&random, i % 2 ? LARGEST : 3)));
    random = (Random){1};
    uint64_t offset = 0;
    int count = 0;
    for (Slice record; spool_next(spool, &offset, &record); count++)
        cr_assert(slice_equals(
            record, record_of_size(buffer, random_below(&random, count % 2 ? LARGEST : 3))));
    cr_expect_eq(count, RECORDS);
    spool_release(spool);
}

Test(spool, tells_of_a_folder_that_is_missing) {
    static char megabyte[1 << 20];
    setenv("TMPDIR", format_text("%s/missing", scratch_folder()), 1);
    Spool *spool = spool_new();
    for (int i = 0; i < 10; i++)
        spool_add(spool, (Slice){megabyte, sizeof megabyte});
    Log log = {0};
    cr_assert_not(spool_check(spool, NOWHERE, &log));
    expect_contains(log.error.data, "/missing: No such file");
    log_free(&log);
    spool_release(spool);
}

enum { CENSUSES = 300, SECOND = 1000000000 };

/* Census i is at i seconds. */
static void save_censuses(const uint64_t *sizes) {
    Writer text = {0};
    write_text(&text, "JOB \"app\"\nVALUE_UNIT \"bytes\"\n");
    for (size_t i = 0; i < CENSUSES; i++)
        write_format(&text, "BEGIN_SAMPLE %zu\nA\t%zu\nEND_SAMPLE %zu\n", i, (size_t)sizes[i], i);
    write_bytes("a.hp", writer_contents(&text));
    writer_free(&text);
}

static void expect_thinned(const uint64_t *sizes, size_t peak, size_t chosen, size_t limit) {
    Log log = {0};
    Profile profile = profile_new();
    cr_assert(
        read_profile(&profile, "a.hp", &(ReadOptions){.at = format_text("%zu", chosen)}, &log));
    census_make_track(&profile, limit);
    Samples samples = profile.tracks.items[0].samples;
    bool is_kept[CENSUSES] = {0};
    for (const Sample *sample = samples.items; sample < ARRAY_END(samples); sample++) {
        cr_assert(sample == samples.items || sample->start > sample[-1].start);
        cr_assert(sample == samples.items ||
                  (sample->start - sample[-1].start) / SECOND <= 2 * (CENSUSES / limit + 1));
        cr_assert_eq(sample->cost, sizes[sample->start / SECOND]);
        is_kept[sample->start / SECOND] = true;
    }
    cr_expect(is_kept[0] && is_kept[CENSUSES - 1] && is_kept[peak] && is_kept[chosen]);
    cr_expect(limit < CENSUSES ? samples.count <= limit + 3 : samples.count == CENSUSES);
    profile_free(&profile);
    log_free(&log);
}

Test(census_track, thinning_keeps_the_ends_the_peak_and_the_chosen) {
    Random random = {7};
    for (int round = 0; round < 60; round++) {
        uint64_t sizes[CENSUSES];
        for (size_t i = 0; i < CENSUSES; i++)
            sizes[i] = 1 + random_below(&random, 1000);
        size_t peak = random_below(&random, CENSUSES);
        sizes[peak] = 2000;
        save_censuses(sizes);
        expect_thinned(sizes, peak, random_below(&random, CENSUSES),
                       1 + random_below(&random, 400));
    }
}
