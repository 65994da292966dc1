/* A made-up call tree for the benchmark. The same shape and size always give the same tree. */
#pragma once

#include "base/writer.h"
#include "support/random.h"

typedef struct {
    const char *name;
    uint32_t depth;   /* the most */
    uint32_t centres; /* how many distinct names; 0 gives each row its own */
} Shape;

typedef struct {
    uint32_t parent, depth, centre;
    uint64_t own[3], total[3]; /* ticks, bytes, entries */
} BenchRow;

/* Depth first. Row 0 is MAIN, and so is centre 0. */
typedef struct {
    BenchRow *rows;
    uint32_t count, centres, depth;
} BenchTree;

BenchTree bench_tree_grow(const Shape *shape, uint32_t count);

typedef struct {
    char label[40], module[40], source[64];
} CentreNames;

CentreNames bench_centre_names(uint32_t centre);

/* A row to take a sample at. Heavy rows come up most. */
uint32_t bench_sample_row(const BenchTree *tree, Random *random);

/* Each prints the tree in one format. The last three print `amount` samples or calls. */
typedef void Printer(const BenchTree *tree, uint32_t amount, Writer *out);
Printer print_exact_report, print_percent_report, print_json, print_folded, print_shuffled,
    print_diff, print_xray_stacks, print_perf, print_eventlog, print_xray;

/* These print `amount` turns of threads on as many capabilities as the tree has rows. */
Printer print_workers, print_requests, print_sleepers;

/* These print `amount` heap censuses, whose bands are rows of the tree. */
Printer print_heap_file, print_censuses, print_info_tables;
