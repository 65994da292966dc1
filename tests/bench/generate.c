/* Usage: generate FORMAT SHAPE ROWS [AMOUNT]
 * Prints one of the benchmark's inputs. AMOUNT is the number of samples, calls or turns. */
#include "bench/tree.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static Printer *find_printer(const char *name) {
    static const struct {
        const char *name;
        Printer *print;
    } printers[] = {
        {"prof", print_exact_report},
        {"percent", print_percent_report},
        {"json", print_json},
        {"folded", print_folded},
        {"shuffled", print_shuffled},
        {"diff", print_diff},
        {"xray-stacks", print_xray_stacks},
        {"perf", print_perf},
        {"eventlog", print_eventlog},
        {"xray", print_xray},
        {"workers", print_workers},
        {"requests", print_requests},
        {"sleepers", print_sleepers},
        {"hp", print_heap_file},
        {"censuses", print_censuses},
        {"info-tables", print_info_tables},
    };
    for (size_t i = 0; i < COUNT_OF(printers); i++)
        if (strcmp(printers[i].name, name) == 0)
            return printers[i].print;
    return NULL;
}

static const Shape *find_shape(const char *name) {
    static const Shape shapes[] = {
        {"typical", 64, 1100},
        {"deep", 1000, 1100},
        {"wide", 2, 0},
        {"names", 64, 0},
    };
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        if (strcmp(shapes[i].name, name) == 0)
            return &shapes[i];
    return NULL;
}

int main(int argc, char **argv) {
    Printer *print = argc > 3 ? find_printer(argv[1]) : NULL;
    const Shape *shape = print ? find_shape(argv[2]) : NULL;
    uint32_t rows = shape ? (uint32_t)strtoul(argv[3], NULL, 10) : 0;
    if (rows < 2) {
        fputs("usage: generate FORMAT SHAPE ROWS [AMOUNT]\n", stderr);
        return 2;
    }
    BenchTree tree = bench_tree_grow(shape, rows);
    Writer out = writer_to_file(STDOUT_FILENO);
    print(&tree, argc > 4 ? (uint32_t)strtoul(argv[4], NULL, 10) : 0, &out);
    bool succeeded = writer_flush(&out);
    writer_free(&out);
    free(tree.rows);
    return !succeeded;
}
