#include "read/prof/descent.h"

static inline NodeId claim_child(Descent *descent, NodeId parent, FrameId frame) {
    while (descent->parent_of_frame.count <= frame)
        ARRAY_PUSH(descent->parent_of_frame, NODE_NONE);
    NodeId *claimed_by = &descent->parent_of_frame.items[frame];
    descent->has_repeats |= *claimed_by == parent;
    if (descent->has_repeats)
        return trie_child(descent->trie, parent, frame);
    ARRAY_PUSH(descent->claims, (DescentClaim){frame, *claimed_by});
    *claimed_by = parent;
    return trie_new_child(descent->trie, parent, frame);
}

NodeId descent_node(Descent *descent) {
    DescentStep *steps = descent->path.items;
    size_t depth = descent->path.count;
    while (depth && steps[depth - 1].node == NODE_NONE)
        depth--;
    NodeId node = depth ? steps[depth - 1].node : NODE_ROOT;
    for (; depth < descent->path.count; depth++) {
        node = steps[depth].node = claim_child(descent, node, steps[depth].frame);
        steps[depth].first_claim = descent->claims.count;
    }
    return node;
}

void descent_free(Descent *descent) {
    free(descent->path.items);
    free(descent->claims.items);
    free(descent->parent_of_frame.items);
    *descent = (Descent){0};
}
