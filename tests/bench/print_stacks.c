/* The benchmark's tree as a line for each stack. */
#include "base/arena.h"
#include "base/memory.h"
#include "bench/tree.h"

typedef enum { ONE_COUNT, TWO_COUNTS, INCLUSIVE } LineStyle;

typedef struct {
    const BenchTree *tree;
    Slice *names; /* by centre */
    uint32_t *path;
} Speller;

static void print_line(const Speller *speller, uint32_t leaf, LineStyle style, Writer *out) {
    const BenchRow *rows = speller->tree->rows;
    for (uint32_t row = leaf; row; row = rows[row].parent)
        speller->path[rows[row].depth] = rows[row].centre;
    write_text(out, "MAIN");
    for (uint32_t depth = 1; depth <= rows[leaf].depth; depth++)
        write_slice(out, speller->names[speller->path[depth]]);
    write_text(out, style == INCLUSIVE ? "; " : " ");
    write_integer(out, style == INCLUSIVE ? rows[leaf].total[1] : rows[leaf].own[1] + 1);
    if (style == TWO_COUNTS)
        write_format(out, " %u", leaf % 5000);
    write_byte(out, '\n');
}

static void print_lines(const BenchTree *tree, LineStyle style, bool shuffled, Writer *out) {
    Arena storage = {0};
    Speller speller = {tree, NEW_ZEROED(Slice, tree->centres),
                       NEW_ZEROED(uint32_t, tree->depth + 1)};
    for (uint32_t centre = 0; centre < tree->centres; centre++) {
        CentreNames names = bench_centre_names(centre);
        speller.names[centre] = arena_format(&storage, ";%s.%s", names.module, names.label);
    }
    Random random = {2};
    uint32_t *order = NEW_ZEROED(uint32_t, tree->count);
    for (uint32_t i = 0; i < tree->count; i++) {
        uint32_t other = shuffled ? (uint32_t)random_below(&random, i + 1) : i;
        order[i] = order[other];
        order[other] = i;
    }
    for (uint32_t i = 0; i < tree->count; i++)
        print_line(&speller, order[i], style, out);
    free(order);
    free(speller.names);
    free(speller.path);
    arena_free(&storage);
}

void print_folded(const BenchTree *tree, uint32_t amount, Writer *out) {
    (void)amount;
    print_lines(tree, ONE_COUNT, false, out);
}

void print_shuffled(const BenchTree *tree, uint32_t amount, Writer *out) {
    (void)amount;
    print_lines(tree, ONE_COUNT, true, out);
}

void print_diff(const BenchTree *tree, uint32_t amount, Writer *out) {
    (void)amount;
    print_lines(tree, TWO_COUNTS, false, out);
}

void print_xray_stacks(const BenchTree *tree, uint32_t amount, Writer *out) {
    (void)amount;
    print_lines(tree, INCLUSIVE, false, out);
}
