/* Lines come out whole, wherever blocks end and whichever thread reads them. */
#include "base/scan.h"
#include "io/input.h"
#include "support/random.h"
#include "support/run.h"

enum { LONG_ENOUGH_FOR_A_THREAD = 6 << 20 };

/* Most lines are short, and a few are longer than a block. */
static Slice random_lines(uint64_t seed) {
    Random random = {seed};
    Writer text = {0};
    while (text.size < LONG_ENOUGH_FOR_A_THREAD) {
        write_integer(&text, text.size);
        write_repeated(&text, 'x', random_below(&random, 1U << random_below(&random, 20)));
        write_byte(&text, '\n');
    }
    Slice lines = {copy_text(writer_contents(&text)), text.size};
    writer_free(&text);
    return lines;
}

static void expect_first_lines(const char *path, Slice expected, bool is_whole) {
    Log log = {0};
    Input input;
    Slice line;
    cr_assert(input_open(&input, path, &log));
    while (expected.size) {
        cr_assert(input_line(&input, &line));
        cr_assert(slice_equals(line, slice_split(&expected, '\n')), "line %zu", (size_t)input.line);
        cr_assert_eq(scan_leading_spaces(line), 0); /* it reads the margins, under a sanitizer */
        cr_assert_eq(scan_trim_trailing_spaces(line).size, line.size);
    }
    cr_expect_eq(input_line(&input, &line), !is_whole);
    cr_expect_not(log_failed(&log));
    input_close(&input);
    log_free(&log);
}

Test(input, gives_every_line_of_a_long_file) {
    for (uint64_t seed = 1; seed <= 3; seed++) {
        Slice lines = random_lines(seed);
        expect_first_lines(write_bytes("plain", lines), lines, true);
        output_of("gzip -1 < plain > packed");
        expect_first_lines("packed", lines, true);
    }
}

Test(input, can_be_closed_while_it_reads_ahead) {
    Slice lines = random_lines(4);
    Slice half = slice_take(lines, slice_find_last(slice_take(lines, lines.size / 2), '\n'));
    expect_first_lines(write_bytes("plain", lines), half, false);
}

Test(input, reports_damage_that_was_read_ahead) {
    output_of("seq 900000 | sed 's/.*/main;f &/' | gzip -1 | head -c -1000 > cut");
    expect_failure(run("ghcflame cut"), 1, "cut: the gzip data is cut short");
}
