#include "read/walk/scouts.h"

void scout_leaves(const Slice *stacks, size_t count, const Frames *frames, Leaf *leaves) {
    for (size_t i = 0; i < count; i++) {
        size_t separator = slice_find_last(stacks[i], ';');
        size_t start = separator < stacks[i].size ? separator + 1 : 0;
        Frame frame = frame_of_name(slice_drop(stacks[i], start));
        leaves[i] = (Leaf){start, frame_hash(&frame)};
    }
    /* In a loop of their own, many more of these are under way at once. */
    for (size_t i = 0; i < count; i++)
        hash_prefetch(&frames->index, leaves[i].hash);
}

typedef struct {
    Slice stacks[TRIE_BATCH]; /* what is left of each */
    NodeId nodes[TRIE_BATCH]; /* where that starts; NODE_NONE once the trie has no more of it */
    size_t count;
} Scouts;

static void descend(Scouts *scouts, const Profile *profile) {
    FrameId frames[TRIE_BATCH];
    size_t going = 0;
    for (size_t i = 0; i < scouts->count; i++) {
        Slice stack = scouts->stacks[i];
        if (scouts->nodes[i] == NODE_NONE)
            continue;
        if (!stack.size) {
            column_prefetch(profile->columns.items[0], scouts->nodes[i]);
            continue;
        }
        size_t end = name_end(stack, 0);
        Frame frame = frame_of_name(slice_take(stack, end));
        __builtin_prefetch(&profile->trie.nodes[scouts->nodes[i]]);
        frames[going] = frames_find(&profile->frames, &frame);
        scouts->stacks[going] = slice_drop(stack, end + 1);
        scouts->nodes[going++] = scouts->nodes[i];
    }
    scouts->count = going;
    trie_find_children(&profile->trie, scouts->nodes, frames, going);
}

void scout_paths(const Lead *leads, size_t count, const Profile *profile) {
    Scouts scouts = {.count = count};
    for (size_t i = 0; i < count; i++) {
        scouts.stacks[i] = slice_drop(leads[i].stack, (uint32_t)(leads[i].known.end + 1));
        scouts.nodes[i] = leads[i].known.node;
    }
    while (scouts.count)
        descend(&scouts, profile);
}
