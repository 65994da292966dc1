#include "transform/prune.h"

#include "base/sort.h"

/* Keys by the largest share in any column. A parent's is at least its child's and the sort is
 * stable, so no node comes before its parent. */
static Keyed *nodes_heaviest_first(const Trie *trie) {
    Keyed *order = NEW_ARRAY(Keyed, trie->count);
    for (NodeId node = 0; node < trie->count; node++)
        order[node] = (Keyed){UINT64_MAX, node};
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (!trie->sum[column])
            continue;
        uint64_t *totals = trie_totals(trie, trie->own[column]);
        double scale = 0x1p47 / (double)trie->sum[column];
        for (size_t node = 0; node < trie->count; node++) {
            uint64_t key = ~(uint64_t)((double)totals[node] * scale);
            order[node].key = key < order[node].key ? key : order[node].key;
        }
        free(totals);
    }
    sort_keyed(order, trie->count);
    return order;
}

static bool *choose_nodes(const Trie *trie, size_t count) {
    bool *is_kept = NEW_ZEROED(bool, trie->count);
    Keyed *order = nodes_heaviest_first(trie);
    for (size_t i = 0; i <= count && i < trie->count; i++)
        is_kept[order[i].id] = true;
    free(order);
    return is_kept;
}

Trie prune_to_heaviest(const Trie *trie, size_t count) {
    Trie pruned = trie_new();
    bool *is_kept = choose_nodes(trie, count);
    NodeId *map = NEW_ZEROED(NodeId, trie->count);
    for (size_t id = 1; id < trie->count; id++) {
        const Node *node = &trie->nodes[id];
        map[id] = !is_kept[node->parent] ? map[node->parent]
                                         : trie_child(&pruned, map[node->parent],
                                                      is_kept[id] ? node->frame : FRAME_TOO_SMALL);
    }
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        if (trie->own[column])
            trie_use_column(&pruned, column);
        for (size_t node = 0; trie->own[column] && node < trie->count; node++)
            trie_add(&pruned, map[node], column, trie->own[column][node]);
    }
    free(is_kept);
    free(map);
    return pruned;
}
