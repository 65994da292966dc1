/* A random call tree, and what each producer would write for it. */
#pragma once

#include "support/random.h"

enum { TREE_CAPACITY = 400 };

typedef struct {
    int depth, parent, centre;
    uint64_t own[3], total[3]; /* ticks, bytes, entries */
} TreeRow;

/* Depth first. The first row is MAIN. */
typedef struct {
    TreeRow rows[TREE_CAPACITY];
    int count;
} ModelTree;

/* No row has more ticks than `most_ticks`. */
ModelTree tree_random(uint64_t seed, uint64_t most_ticks);

typedef struct {
    bool has_source, has_counts;
} ReportStyle;

const char *tree_as_report(const ModelTree *tree, ReportStyle style);
const char *tree_as_json(const ModelTree *tree);

/* As `--to folded -Q --no-annotations` gives it, with equal stacks merged. */
const char *tree_as_folded(const ModelTree *tree, int metric);

/* The row's stack, spelled as in those lines. */
const char *tree_stack(const ModelTree *tree, int row);
