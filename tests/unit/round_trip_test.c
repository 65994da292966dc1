/* A random tree, printed as each producer would, reads back the same. */
#include "read/prof/row.h"
#include "support/load.h"
#include "support/model_tree.h"

enum { SEEDS = 40 };

static const char *const metric_flags[] = {"-Q --time", "-Q --alloc", "-Q --entries"};

static void expect_reads_back(const ModelTree *tree, const char *text, int metric) {
    if (!tree->rows[0].total[metric])
        return;
    Analysis analysis = load_text(metric_flags[metric], text);
    expect_lines(folded_text(&analysis), tree_as_folded(tree, metric));
    analysis_free(&analysis);
}

Test(round_trip, exact_reports_and_json) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ModelTree tree = tree_random(seed, 200000);
        int metric = (int)(seed % 3);
        expect_reads_back(&tree, tree_as_report(&tree, (ReportStyle){true, true}), metric);
        expect_reads_back(&tree, tree_as_report(&tree, (ReportStyle){false, true}), metric);
        expect_reads_back(&tree, tree_as_json(&tree), metric);
    }
}

static const char *shuffled_lines(const char *text, Random *random) {
    Slice lines[TREE_CAPACITY] = {0};
    size_t count = 0;
    for (Slice rest = slice_of(text); rest.size; count++) {
        size_t other = random_below(random, count + 1);
        lines[count] = lines[other];
        lines[other] = slice_split(&rest, '\n');
    }
    Writer out = {0};
    for (size_t i = 0; i < count; i++)
        write_format(&out, "%.*s\n", SLICE_ARGS(lines[i]));
    const char *result = copy_text(writer_contents(&out));
    writer_free(&out);
    return result;
}

Test(round_trip, folded_stacks_in_any_order) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ModelTree tree = tree_random(seed, 1000);
        expect_reads_back(&tree, tree_as_folded(&tree, 0), 0);
        expect_reads_back(&tree, shuffled_lines(tree_as_folded(&tree, 0), &(Random){seed}), 0);
    }
}

Test(round_trip, percentages_give_exact_ticks_below_a_thousand) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ModelTree tree = tree_random(seed, 16);
        cr_assert_lt(tree.rows[0].total[0], 1000);
        expect_reads_back(&tree, tree_as_report(&tree, (ReportStyle){seed % 2, false}), 0);
    }
}

static uint64_t cost_within(const char *folded, const char *stack) {
    uint64_t sum = 0;
    for (Slice rest = slice_of(folded); rest.size;) {
        Slice line = slice_split(&rest, '\n');
        if (slice_starts_with(line, stack) && strchr("; ", line.data[strlen(stack)]))
            sum += strtoull(slice_pop_word(&line).data, NULL, 10);
    }
    return sum;
}

Test(round_trip, percentages_keep_the_total_and_each_frame_within_a_tenth_of_a_point) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ModelTree tree = tree_random(seed, 200000);
        int metric = (int)(seed % 2);
        uint64_t whole = tree.rows[0].total[metric];
        Analysis analysis =
            load_text(metric_flags[metric], tree_as_report(&tree, (ReportStyle){true, false}));
        const char *folded = folded_text(&analysis);
        cr_assert_eq(sum_of_counts(folded), whole);
        for (int row = 0; row < tree.count; row++) {
            double error = (double)cost_within(folded, tree_stack(&tree, row)) -
                           (double)tree.rows[row].total[metric];
            cr_assert(error * error <= (double)whole * (double)whole / 1e6, "seed %d, row %d",
                      (int)seed, row);
        }
        analysis_free(&analysis);
    }
}

static void expect_same_row(Slice line, const ProfColumns *columns) {
    ProfRow quick;
    ProfRow plain;
    bool is_row = !prof_tree_row_parse_plainly(line, columns, &plain);
    cr_assert_eq(!prof_tree_row_parse(line, columns, &quick), is_row);
    cr_assert(!is_row || (quick.indent == plain.indent && slice_equals(quick.names, plain.names) &&
                          !memcmp(quick.costs, plain.costs, sizeof plain.costs) &&
                          !memcmp(quick.inherited, plain.inherited, sizeof plain.inherited)),
              "%.*s", SLICE_ARGS(line));
}

Test(round_trip, the_short_cut_for_minor_rows_agrees_with_the_plain_way) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        ModelTree tree = tree_random(seed, 200000);
        /* The spaces stand for the margin of an input's window. */
        const char *report = tree_as_report(&tree, (ReportStyle){seed % 2, seed % 4 < 2});
        Slice rest = slice_of(format_text("%s%64s", report, ""));
        rest.size -= 64;
        ProfColumns columns = {0};
        while (!prof_columns_parse(slice_split(&rest, '\n'), &columns))
            cr_assert(rest.size);
        while (rest.size)
            expect_same_row(slice_split(&rest, '\n'), &columns);
    }
}
