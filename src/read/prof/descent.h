/* Adds a tree to an empty trie in depth-first order, as reports list it. That is quicker than
 * trie_child for two reasons: a row becomes a node only once it or a descendant has cost, and
 * whether a node has a child already is known without a search. */
#pragma once

#include "model/trie.h"

typedef struct {
    FrameId frame;
    NodeId node;        /* NODE_NONE until it is needed */
    size_t first_claim; /* the claims from here on are its children's */
} DescentStep;

/* Records that a node on the path has a child with this frame. */
typedef struct {
    FrameId frame;
    NodeId previous_parent; /* what `parent_of_frame` had before */
} DescentClaim;

/* All zeros but for `trie` is ready for use. */
typedef struct {
    Trie *trie;
    ARRAY(DescentStep) path;
    ARRAY(DescentClaim) claims;
    ARRAY(NodeId) parent_of_frame; /* the deepest node on the path that has such a child */
    bool has_repeats;              /* equal siblings were merged, which the claims cannot follow */
} Descent;

/* Moves to a child of the row at `depth` on the path, where 0 is the trie's root. */
static inline void descent_enter(Descent *descent, size_t depth, FrameId frame) {
    if (depth < descent->path.count) {
        size_t kept = descent->path.items[depth].first_claim;
        while (descent->claims.count > kept) {
            DescentClaim claim = ARRAY_POP(descent->claims);
            descent->parent_of_frame.items[claim.frame] = claim.previous_parent;
        }
    }
    descent->path.count = depth;
    ARRAY_PUSH(descent->path, (DescentStep){frame, NODE_NONE, descent->claims.count});
}

/* The node of the row entered last. */
NodeId descent_node(Descent *descent);

void descent_free(Descent *descent);
