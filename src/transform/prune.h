/* Cuts a trie down to its heaviest nodes. */
#pragma once

#include "model/trie.h"

/* A new trie over the same frames, with the `count` nodes that have the largest share of any
 * column. The cost of the others goes to FRAME_TOO_SMALL under their nearest kept ancestor. */
Trie prune_to_heaviest(const Trie *trie, size_t count);
