/* The shape of the merged call tree: one node per distinct stack, in arrays. A parent's id is
 * always lower than its children's, so a forward loop runs top-down and a backward loop bottom-up.
 */
#pragma once

#include "model/frame.h"

typedef uint32_t NodeId;

/* The root stands for the empty stack. It is no node's child, so 0 also ends a list of children. */
enum { NODE_ROOT = 0 };
#define NODE_NONE UINT32_MAX

/* Readers refuse deeper stacks. */
enum { MAX_DEPTH = 100000 };

typedef struct {
    NodeId parent; /* the root is its own parent */
    FrameId frame;
    NodeId newest_child, older_sibling;
} Node;

typedef struct {
    Node *nodes;
    size_t count, capacity;
    ARRAY(bool) is_crowded; /* by node, and may end early: its children are indexed */
    /* Together these are the index. */
    ARRAY(NodeId) first_of_frame; /* by frame: the first such child, or NODE_ROOT */
    HashIndex indexed_children;   /* the others */
} Trie;

/* A trie with only its root. */
Trie trie_new(void);
void trie_free(Trie *trie);

/* Finds the child or makes it. Pointers to nodes go stale. */
NodeId trie_child(Trie *trie, NodeId parent, FrameId frame);

/* The same for a child that is known not to exist. It saves a tenth of the time on a report. */
NodeId trie_new_child(Trie *trie, NodeId parent, FrameId frame);

/* Makes it quicker to look for a child of this node soon. */
ALWAYS_INLINE void trie_prefetch_child(const Trie *trie, NodeId node) {
    __builtin_prefetch(&trie->nodes[trie->nodes[node].newest_child]);
}

enum { TRIE_BATCH = 64 };

/* Searches up to TRIE_BATCH nodes at once, so that the waits for memory overlap. Each becomes its
 * child with that frame, or NODE_NONE. It may miss those of trie_new_child. */
void trie_find_children(const Trie *trie, NodeId *nodes, const FrameId *frames, size_t count);

/* The rest return new arrays of `trie->count` items, for the caller to free. */

/* By node: its value in `own` plus those of all its descendants. */
uint64_t *trie_totals(const Trie *trie, const uint64_t *own);

/* By node: the number of frames in its stack, which is 0 for the root. */
uint32_t *trie_depths(const Trie *trie);

/* The nodes depth first, with siblings in the order that the input first had them. */
NodeId *trie_preorder(const Trie *trie);
