#include "transform/prune.h"

#include "base/sort.h"
#include "transform/transfer.h"

/* Keys by the largest share in any column. A parent's is at least its child's and the sort is
 * stable, so no node comes before its parent. */
static Keyed *nodes_heaviest_first(const Profile *profile) {
    const Trie *trie = &profile->trie;
    Keyed *order = NEW_ARRAY(Keyed, trie->count);
    for (NodeId node = 0; node < trie->count; node++)
        order[node] = (Keyed){UINT64_MAX, node};
    for (size_t i = 0; i < profile->columns.count; i++) {
        const Column *column = profile->columns.items[i];
        if (!column->total)
            continue;
        uint64_t *totals = trie_totals(trie, column->own);
        double scale = 0x1p47 / (double)column->total;
        for (size_t node = 0; node < trie->count; node++) {
            uint64_t key = ~(uint64_t)((double)totals[node] * scale);
            order[node].key = key < order[node].key ? key : order[node].key;
        }
        free(totals);
    }
    sort_keyed(order, trie->count);
    return order;
}

static bool *choose_nodes(const Profile *profile, size_t count) {
    const Trie *trie = &profile->trie;
    bool *is_kept = NEW_ZEROED(bool, trie->count);
    Keyed *order = nodes_heaviest_first(profile);
    for (size_t i = 0; i <= count && i < trie->count; i++)
        is_kept[order[i].id] = true;
    free(order);
    return is_kept;
}

Profile prune_to_heaviest(const Profile *profile, size_t count) {
    const Trie *trie = &profile->trie;
    Profile pruned = profile_new();
    bool *is_kept = choose_nodes(profile, count);
    NodeId *nodes = NEW_ZEROED(NodeId, trie->count);
    for (size_t id = 1; id < trie->count; id++) {
        const Node *node = &trie->nodes[id];
        FrameId frame = is_kept[id] ? node->frame : FRAME_TOO_SMALL;
        nodes[id] = is_kept[node->parent] ? trie_child(&pruned.trie, nodes[node->parent], frame)
                                          : nodes[node->parent];
    }
    FrameId *frames = frames_identity(&profile->frames);
    transfer(&pruned, profile, &(Mapping){frames, nodes});
    free(frames);
    free(is_kept);
    free(nodes);
    return pruned;
}
