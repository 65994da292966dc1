#include "base/number.h"
#include "read/metrics.h"
#include "read/prof/descent.h"
#include "support/random.h"
#include "support/run.h"
#include "transform/prune.h"
#include "view/names.h"

static NodeId find_by_search(const Trie *trie, NodeId parent, FrameId frame) {
    for (NodeId node = 1; node < trie->count; node++)
        if (trie->nodes[node].parent == parent && trie->nodes[node].frame == frame)
            return node;
    return (NodeId)trie->count;
}

static Profile random_profile(Random *random) {
    Profile profile = profile_new();
    Trie *trie = &profile.trie;
    Column *column = profile_add_column(&profile, &metric_ticks, 0);
    for (int i = 0; i < 30; i++)
        frames_synthetic(&profile.frames, number_plain(i, 0).text);
    for (int i = 0; i < 1500; i++) {
        NodeId parent = (NodeId)random_below(random, 1 + random_below(random, trie->count) / 8);
        FrameId frame = 2 + (FrameId)random_below(random, 30);
        NodeId expected = find_by_search(trie, parent, frame);
        cr_assert_eq(trie_child(trie, parent, frame), expected);
        column_add(column, expected, random_below(random, 100));
    }
    return profile;
}

Test(trie, preorder_follows_each_node_with_its_descendants) {
    Profile profile = random_profile(&(Random){1});
    Trie trie = profile.trie;
    NodeId *order = trie_preorder(&trie);
    uint32_t *depths = trie_depths(&trie);
    NodeId path[64] = {NODE_ROOT};
    for (size_t i = 1; i < trie.count; i++) {
        cr_assert_eq(trie.nodes[order[i]].parent, path[depths[order[i]] - 1]);
        path[depths[order[i]]] = order[i];
    }
    free(order);
    free(depths);
    profile_free(&profile);
}

Test(trie, children_are_found_side_by_side) {
    Random random = {3};
    Profile profile = random_profile(&random);
    for (int round = 0; round < 20; round++) {
        NodeId nodes[TRIE_BATCH];
        NodeId expected[TRIE_BATCH];
        FrameId frames[TRIE_BATCH];
        for (size_t i = 0; i < TRIE_BATCH; i++) {
            nodes[i] = (NodeId)random_below(&random, profile.trie.count / 8);
            frames[i] = (FrameId)random_below(&random, 32);
            expected[i] = find_by_search(&profile.trie, nodes[i], frames[i]);
        }
        trie_find_children(&profile.trie, nodes, frames, TRIE_BATCH);
        for (size_t i = 0; i < TRIE_BATCH; i++)
            cr_assert_eq(nodes[i], expected[i] < profile.trie.count ? expected[i] : NODE_NONE);
    }
    profile_free(&profile);
}

Test(trie, pruning_conserves_cost) {
    Profile profile = random_profile(&(Random){2});
    Profile pruned = prune_to_heaviest(&profile, 40);
    size_t named = 0;
    for (size_t node = 1; node < pruned.trie.count; node++)
        named += pruned.trie.nodes[node].frame != FRAME_TOO_SMALL;
    cr_expect_eq(named, 40);
    cr_expect_eq(pruned.columns.items[0]->total, profile.columns.items[0]->total);
    profile_free(&profile);
    profile_free(&pruned);
}

/* Few frames make equal siblings early, and many make them late. */
Test(trie, a_descent_builds_what_child_searches_build) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        Random random = {seed};
        Trie trie = trie_new();
        Descent descent = {.trie = &trie};
        FrameId path[400];
        for (size_t i = 0, depth = 0; i < COUNT_OF(path); i++, depth++) {
            depth -= random_below(&random, depth < 3 ? depth + 1 : 3 + random_below(&random, 2));
            path[depth] = (FrameId)random_below(&random, 2 + seed * seed);
            descent_enter(&descent, depth, path[depth]);
            if (random_below(&random, 3) == 0)
                continue;
            NodeId node = descent_node(&descent);
            NodeId expected = NODE_ROOT;
            for (size_t step = 0; step <= depth; step++)
                expected = find_by_search(&trie, expected, path[step]);
            cr_assert_eq(node, expected);
        }
        descent_free(&descent);
        trie_free(&trie);
    }
}

Test(names, ranks_follow_the_order_of_the_bytes) {
    Random random = {3};
    Frames frames = {0};
    for (int i = 0; i < 3000; i++) {
        char label[24];
        size_t size = 1 + random_below(&random, sizeof label);
        for (size_t at = 0; at < size; at++)
            label[at] = "aaaaaaab\0\xFF"[random_below(&random, 10)];
        frames_intern(&frames, &(Frame){.label = {label, size}});
    }
    Names names = names_new(&frames, &(NameOptions){0});
    uint32_t *ranks = names_ranks(&names);
    for (size_t i = 1; i < names.count; i++)
        cr_assert_eq(ranks[i - 1] < ranks[i],
                     slice_compare(names.items[i - 1].shown, names.items[i].shown) < 0);
    free(ranks);
    names_free(&names);
    frames_free(&frames);
}
