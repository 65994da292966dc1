/* Once a profile has outgrown the processor's cache, a stack spends most of its time waiting for
 * memory, one address after another. Scouts follow the coming stacks side by side, so that those
 * waits overlap. They change nothing. */
#pragma once

#include "model/profile.h"
#include "read/walk/prefixes.h"

typedef struct {
    size_t start;  /* in its stack */
    uint64_t hash; /* of its frame */
} Leaf;

/* These take up to TRIE_BATCH stacks. */

/* For the last frame of each, which is enough if stacks are sorted or short. */
void scout_leaves(const Slice *stacks, size_t count, const Frames *frames, Leaf *leaves);

/* For all that follows each one's known prefix. */
void scout_paths(const Lead *leads, size_t count, const Profile *profile);
