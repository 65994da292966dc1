#include "read/activity/ledger.h"

static NodeId runtime_node(Schedule *schedule, NodeId parent, Frame frame) {
    Profile *profile = schedule->contexts.profile;
    return trie_child(&profile->trie, parent, frames_intern(&profile->frames, &frame));
}

NodeId ledger_built_in(Schedule *schedule, Slice name) {
    return runtime_node(schedule, NODE_ROOT, (Frame){name, name, .kind = FRAME_COST_CENTRE});
}

NodeId ledger_collector(Schedule *schedule, Slice label) {
    return runtime_node(schedule, schedule->collector, (Frame){label, .kind = FRAME_COLLECTOR});
}

NodeId ledger_graft(Trie *trie, NodeId root, NodeId node) {
    FrameId frames[UINT8_MAX];
    size_t count = 0;
    for (; node != NODE_ROOT; node = trie->nodes[node].parent)
        frames[count++] = trie->nodes[node].frame;
    while (count)
        root = trie_child(trie, root, frames[--count]);
    return root;
}
