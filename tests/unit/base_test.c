#include "base/escape.h"
#include "base/intern.h"
#include "base/scan.h"
#include "base/sort.h"
#include "base/varint.h"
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

Test(scan, trailing_digits_agree_with_a_plain_parse) {
    static const char others[] = " \t/:.\xB5\x10";
    Random random = {3};
    char bytes[SCAN_WIDTH];
    for (int round = 0; round < 5000; round++) {
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)('0' + random_below(&random, 10));
        size_t digits = random_below(&random, 2 * (size_t)SCAN_MOST_DIGITS);
        const char *end = bytes + sizeof bytes;
        bytes[sizeof bytes - digits - 1] = others[random_below(&random, sizeof others)];
        digits = digits < SCAN_MOST_DIGITS ? digits : SCAN_MOST_DIGITS;
        uint64_t expected = 0;
        uint64_t value = 1;
        number_parse(slice_between(end - digits, end), &expected);
        cr_assert_eq(scan_trailing_digits(end, &value), digits);
        cr_assert_eq(value, expected);
    }
}

Test(varint, every_size_reads_back) {
    for (unsigned bits = 1; bits <= 64; bits++) {
        uint64_t numbers[] = {UINT64_MAX >> (64 - bits), (uint64_t)1 << (bits - 1), 0};
        char bytes[COUNT_OF(numbers) * VARINT_MOST_BYTES];
        size_t size = 0;
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            size += varint_put(bytes + size, numbers[i]);
        cr_assert_eq(size, 2 * (bits > 56 ? VARINT_MOST_BYTES : (bits + 6) / 7) + 1);
        const char *at = bytes;
        for (size_t i = 0; i < COUNT_OF(numbers); i++)
            cr_assert_eq(varint_take(&at), numbers[i]);
        cr_assert_eq(at, bytes + size);
    }
}

Test(intern, a_batch_numbers_keys_as_single_calls_do) {
    Random random = {4};
    Interner batched = {0};
    Interner single = {0};
    for (int round = 0; round < 2000; round++) {
        Numeral texts[INTERN_BATCH];
        InternKey keys[INTERN_BATCH];
        uint32_t ids[INTERN_BATCH];
        size_t count = random_below(&random, INTERN_BATCH + 1);
        for (size_t i = 0; i < count; i++) {
            texts[i] = number_plain(random_below(&random, 5 + 10 * (uint64_t)round), 0);
            keys[i] = (InternKey){numeral_slice(&texts[i]), i % 2 ? SLICE("odd") : SLICE("")};
        }
        intern_batch(&batched, keys, count, ids);
        for (size_t i = 0; i < count; i++)
            cr_assert_eq(ids[i], intern(&single, keys[i].first, keys[i].second));
    }
    interner_free(&batched);
    interner_free(&single);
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
