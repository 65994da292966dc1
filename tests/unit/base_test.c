#include "base/escape.h"
#include "base/scan.h"
#include "base/sort.h"
#include "support/random.h"
#include "support/run.h"

static void expect_numeral(Numeral numeral, const char *expected) {
    cr_expect(slice_is(numeral_slice(&numeral), expected), "%s is not %s", numeral.text, expected);
}

Test(number, formats) {
    expect_numeral(number_plain(0, 2), "0");
    expect_numeral(number_plain(5, 3), "0.005");
    expect_numeral(number_grouped(12345670, 2), "123,456.7");
    expect_numeral(number_grouped(UINT64_MAX, 0), "18,446,744,073,709,551,615");
    expect_numeral(number_percent(1, 3, 2), "33.33%");
    expect_numeral(number_percent(1, 0, 1), "0.0%");
    expect_numeral(number_duration(999.6e6), "1.00 s");
    expect_numeral(number_duration(12345), "12.3 µs");
    expect_numeral(number_bytes(640), "640 B");
    expect_numeral(number_bytes(8362998344), "8.36 GB");
}

Test(number, parses_only_what_fits) {
    uint64_t value = 0;
    cr_expect(number_parse(SLICE("18446744073709551615"), &value) && value == UINT64_MAX);
    cr_expect_not(number_parse(SLICE("18446744073709551616"), &value));
    cr_expect_not(number_parse(SLICE(""), &value));
    cr_expect_not(number_parse(SLICE("12a"), &value));
}

Test(escape, replaces_what_is_not_text) {
    Writer out = {0};
    write_xml(&out, SLICE("<é&\"\n|\x1b|\0|\xC0\xAF|\xED\xA0\x80|\xEF\xBF\xBE|\xC2\x9B|\xE2\x82"));
    cr_expect_str_eq(copy_text(writer_contents(&out)), "&lt;é&amp;&quot; |�|�|��|���|�|�|��");
    writer_free(&out);
}

Test(scan, vectors_agree_with_the_portable_path) {
    Random random = {1};
    char bytes[4 * SCAN_WIDTH];
    for (int round = 0; round < 2000; round++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = random_below(&random, 60) ? ' ' : 'x';
        Slice text = {bytes + SCAN_WIDTH, random_below(&random, 2 * (size_t)SCAN_WIDTH)};
        cr_assert_eq(scan_matches(text.data, ' '), scan_matches_portable(text.data, ' '));
        cr_assert_eq(scan_leading_spaces(text), text.size - slice_trim_start(text).size);
        cr_assert_eq(scan_trim_trailing_spaces(text).size, slice_trim_end(text).size);
    }
}

Test(sort, is_ascending_and_stable) {
    Random random = {2};
    Keyed items[500];
    for (uint32_t count = 1; count <= COUNT_OF(items); count += 37) {
        for (uint32_t i = 0; i < count; i++)
            items[i] = (Keyed){random_below(&random, 20) << random_below(&random, 60), i};
        sort_keyed(items, count);
        for (size_t i = 1; i < count; i++)
            cr_assert(items[i - 1].key < items[i].key ||
                      (items[i - 1].key == items[i].key && items[i - 1].id < items[i].id));
    }
}
