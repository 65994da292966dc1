#include "model/trie.h"

/* Most nodes have one or two children, and input tends to revisit the newest, so walking a few
 * links beats hashing. A search past this many makes the node crowded, and indexes them all. */
enum { WALKED_CHILDREN = 6 };

enum { FIRST_CAPACITY = 512 };

Trie trie_new(void) {
    Trie trie = {.nodes = NEW_ARRAY(Node, FIRST_CAPACITY), .count = 1, .capacity = FIRST_CAPACITY};
    trie.nodes[NODE_ROOT] = (Node){.parent = NODE_ROOT, .frame = FRAME_ALL};
    return trie;
}

void trie_free(Trie *trie) {
    free(trie->nodes);
    free(trie->is_crowded.items);
    free(trie->first_of_frame.items);
    hash_index_free(&trie->indexed_children);
    *trie = (Trie){0};
}

static void grow(Trie *trie) {
    if (trie->capacity > NODE_NONE / 2)
        memory_exhausted();
    trie->capacity *= 2;
    trie->nodes = memory_resize(trie->nodes, trie->capacity, sizeof(Node));
}

static inline NodeId add_child(Trie *trie, NodeId parent, FrameId frame) {
    if (trie->count == trie->capacity)
        grow(trie);
    NodeId child = (NodeId)trie->count++;
    trie->nodes[child] = (Node){parent, frame, 0, trie->nodes[parent].newest_child};
    trie->nodes[parent].newest_child = child;
    return child;
}

/* Where most frames have one node, as with a JIT's names, this spares nearly all the hashing. */
static void index_child(Trie *trie, NodeId child) {
    const Node *node = &trie->nodes[child];
    while (trie->first_of_frame.count <= node->frame)
        ARRAY_PUSH(trie->first_of_frame, NODE_ROOT);
    if (trie->first_of_frame.items[node->frame])
        hash_index_add(&trie->indexed_children, hash_pair(node->parent, node->frame), child);
    else
        trie->first_of_frame.items[node->frame] = child;
}

static inline bool is_crowded(const Trie *trie, NodeId node) {
    return node < trie->is_crowded.count && trie->is_crowded.items[node];
}

static void index_children(Trie *trie, NodeId parent) {
    while (trie->is_crowded.count <= parent)
        ARRAY_PUSH(trie->is_crowded, false);
    trie->is_crowded.items[parent] = true;
    for (NodeId child = trie->nodes[parent].newest_child; child;
         child = trie->nodes[child].older_sibling)
        index_child(trie, child);
}

/* NODE_ROOT if the index has none. */
static inline NodeId find_indexed_child(const Trie *trie, NodeId parent, FrameId frame) {
    NodeId first =
        frame < trie->first_of_frame.count ? trie->first_of_frame.items[frame] : NODE_ROOT;
    if (!first || trie->nodes[first].parent == parent)
        return first;
    HashProbe probe = hash_probe(&trie->indexed_children, hash_pair(parent, frame));
    for (NodeId child; hash_probe_next(&probe, &child);)
        if (trie->nodes[child].frame == frame && trie->nodes[child].parent == parent)
            return child;
    return NODE_ROOT;
}

NodeId trie_child(Trie *trie, NodeId parent, FrameId frame) {
    NodeId child = trie->nodes[parent].newest_child;
    if (child && trie->nodes[child].frame == frame)
        return child;
    if (is_crowded(trie, parent)) {
        child = find_indexed_child(trie, parent, frame);
        return child ? child : trie_new_child(trie, parent, frame);
    }
    size_t walked = 0;
    for (; child && trie->nodes[child].frame != frame; walked++)
        child = trie->nodes[child].older_sibling;
    if (walked >= WALKED_CHILDREN)
        index_children(trie, parent);
    return child ? child : trie_new_child(trie, parent, frame);
}

NodeId trie_new_child(Trie *trie, NodeId parent, FrameId frame) {
    NodeId child = add_child(trie, parent, frame);
    if (is_crowded(trie, parent))
        index_child(trie, child);
    return child;
}

void trie_find_children(const Trie *trie, NodeId *nodes, const FrameId *frames, size_t count) {
    NodeId children[TRIE_BATCH];
    for (size_t i = 0; i < count; i++) {
        bool is_indexed = is_crowded(trie, nodes[i]);
        children[i] = is_indexed ? NODE_ROOT : trie->nodes[nodes[i]].newest_child;
        __builtin_prefetch(&trie->nodes[children[i]]);
        if (is_indexed)
            hash_prefetch(&trie->indexed_children, hash_pair(nodes[i], frames[i]));
    }
    for (int walked = 1; walked < WALKED_CHILDREN; walked++)
        for (size_t i = 0; i < count; i++) {
            const Node *child = &trie->nodes[children[i]];
            children[i] = child->frame == frames[i] ? children[i] : child->older_sibling;
            __builtin_prefetch(&trie->nodes[children[i]]);
        }
    for (size_t i = 0; i < count; i++) {
        NodeId child = is_crowded(trie, nodes[i]) ? find_indexed_child(trie, nodes[i], frames[i])
                                                  : children[i];
        nodes[i] = child && trie->nodes[child].frame == frames[i] ? child : NODE_NONE;
    }
}

uint64_t *trie_totals(const Trie *trie, const uint64_t *own) {
    uint64_t *totals = NEW_ARRAY(uint64_t, trie->count);
    memcpy(totals, own, trie->count * sizeof *totals);
    for (size_t node = trie->count; node-- > 1;)
        totals[trie->nodes[node].parent] += totals[node];
    return totals;
}

uint32_t *trie_depths(const Trie *trie) {
    uint32_t *depths = NEW_ZEROED(uint32_t, trie->count);
    for (size_t node = 1; node < trie->count; node++)
        depths[node] = depths[trie->nodes[node].parent] + 1;
    return depths;
}

NodeId *trie_preorder(const Trie *trie) {
    /* Each entry is first the number of the node's descendants, then its next free position. */
    uint32_t *scratch = NEW_ZEROED(uint32_t, trie->count);
    for (size_t node = trie->count; node-- > 1;)
        scratch[trie->nodes[node].parent] += scratch[node] + 1;
    NodeId *order = NEW_ZEROED(NodeId, trie->count);
    scratch[NODE_ROOT] = 1;
    for (NodeId node = 1; node < trie->count; node++) {
        uint32_t *next_free = &scratch[trie->nodes[node].parent];
        uint32_t position = *next_free;
        *next_free += scratch[node] + 1;
        order[position] = node;
        scratch[node] = position + 1;
    }
    free(scratch);
    return order;
}
