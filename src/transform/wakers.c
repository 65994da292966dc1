#include "transform/wakers.h"

#include "transform/transfer.h"

void wakers_mark(Profile *profile) {
    const Trie *trie = &profile->trie;
    Profile marked = transfer_empty_like(profile);
    FrameId *frame_map = transfer_frames(&marked, profile);
    NodeId *map = NEW_ZEROED(NodeId, trie->count);
    bool *is_waking = NEW_ZEROED(bool, trie->count);
    for (size_t id = 1; id < trie->count; id++) {
        NodeId parent = trie->nodes[id].parent;
        Frame frame = profile->frames.items[trie->nodes[id].frame];
        is_waking[id] = is_waking[parent] || slice_is(frame.label, "--");
        if (is_waking[parent])
            frame.kind = FRAME_WAKER;
        map[id] = trie_child(&marked.trie, map[parent], frames_intern(&marked.frames, &frame));
    }
    transfer_costs(&marked, profile, map);
    transfer_own_fixes(&marked, profile, frame_map);
    free(frame_map);
    free(map);
    free(is_waking);
    profile_free(profile);
    *profile = marked;
}
