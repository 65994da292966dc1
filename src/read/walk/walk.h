/* Finds the node of each stack such as `main;load;decode`. */
#pragma once

#include "base/writer.h"
#include "read/reader.h"
#include "read/walk/scouts.h"

/* All zeros is ready for use. */
typedef struct {
    Writer previous; /* the latest stack: sorted input shares most of it with the next */
    ARRAY(StackStep) steps;
    Prefixes prefixes; /* unsorted input comes back to them */
    size_t jumps;      /* to those, since stack_walker_foresee */

    /* Of the stacks that it was shown. The arrays hold as many as were sought: all, or none. */
    size_t foreseen, walked;
    Lead leads[TRIE_BATCH];
    Leaf leaves[TRIE_BATCH];
    size_t lead_count, leaf_count;
} StackWalker;

/* Makes it quicker to walk up to TRIE_BATCH stacks, which must be the next, in this order. */
void stack_walker_foresee(StackWalker *walker, const Profile *profile, const Slice *stacks,
                          size_t count);

/* Follows frames separated by `;`, with annotations such as _[k], from the root. `stack` lies in
 * the input's window. NODE_NONE, with an error, if it is too deep. */
NodeId stack_walk(StackWalker *walker, Reader *reader, Slice stack);

void stack_walker_free(StackWalker *walker);
