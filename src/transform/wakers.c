#include "transform/wakers.h"

#include "transform/transfer.h"

Profile wakers_mark(const Profile *profile) {
    const Trie *trie = &profile->trie;
    Profile marked = profile_new();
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
    transfer(&marked, profile, &(Mapping){frame_map, map});
    free(frame_map);
    free(map);
    free(is_waking);
    return marked;
}
