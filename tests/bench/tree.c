#include "bench/tree.h"

#include "base/memory.h"

#include <stdio.h>

/* As in the profile of a large parser: most rows have no cost, and a few have nearly all of it. */
static BenchRow random_row(Random *random) {
    BenchRow row = {0};
    if (random_below(random, 100) < 39)
        row.own[1] = 8 * (1 + (100000000 / (1 + random_below(random, 30000))) /
                                  (1 + random_below(random, 12)));
    row.own[0] = row.own[1] / 1000000;
    if (random_below(random, 100) < 34)
        row.own[2] = 1 + row.own[1] / 4000;
    return row;
}

/* Climbs more often the deeper it is, which keeps the mean depth at about 40% of the most. */
static uint32_t choose_parent(const BenchTree *tree, const Shape *shape, Random *random) {
    uint32_t parent = tree->count - 1;
    while (tree->rows[parent].depth > 1 &&
           (tree->rows[parent].depth >= shape->depth ||
            random_below(random, 1000) < 420 + 200 * tree->rows[parent].depth / shape->depth))
        parent = tree->rows[parent].parent;
    return parent;
}

BenchTree bench_tree_grow(const Shape *shape, uint32_t count) {
    Random random = {1};
    BenchTree tree = {NEW_ZEROED(BenchRow, count), 1, shape->centres ? shape->centres : count, 0};
    uint32_t *child_counts = NEW_ZEROED(uint32_t, count);
    for (; tree.count < count; tree.count++) {
        BenchRow row = random_row(&random);
        row.parent = choose_parent(&tree, shape, &random);
        row.depth = tree.rows[row.parent].depth + 1;
        /* Consecutive centres keep siblings distinct. */
        uint64_t centre = hash_pair(row.parent, 0) % tree.centres + child_counts[row.parent]++;
        row.centre = shape->centres ? 1 + (uint32_t)(centre % (tree.centres - 1)) : tree.count;
        tree.depth = row.depth > tree.depth ? row.depth : tree.depth;
        tree.rows[tree.count] = row;
    }
    free(child_counts);
    for (uint32_t i = count; i--;) {
        for (int metric = 0; metric < 3; metric++) {
            tree.rows[i].total[metric] += tree.rows[i].own[metric];
            if (i)
                tree.rows[tree.rows[i].parent].total[metric] += tree.rows[i].total[metric];
        }
    }
    return tree;
}

CentreNames bench_centre_names(uint32_t centre) {
    static const char *const verbs[] = {"parse", "many", "render", "try", "skip", "lookup", "fold"};
    static const char *const areas[] = {"Reader", "Writer", "Syntax", "Table", "Core"};
    CentreNames names = {"MAIN", "MAIN", "<built-in>"};
    if (centre == 0)
        return names;
    const char *area = areas[centre % COUNT_OF(areas)];
    snprintf(names.label, sizeof names.label, "%sIt%u", verbs[centre % COUNT_OF(verbs)], centre);
    snprintf(names.module, sizeof names.module, "Text.Doc.%s.M%u", area, centre % 23);
    snprintf(names.source, sizeof names.source, "src/Text/Doc/%s/M%u.hs:(%u,1)-(%u,40)", area,
             centre % 23, centre % 900 + 1, centre % 900 + 9);
    return names;
}

uint32_t bench_sample_row(const BenchTree *tree, Random *random) {
    return 1 + (uint32_t)random_below(random, 1 + random_below(random, tree->count - 1));
}
