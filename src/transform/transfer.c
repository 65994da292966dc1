#include "transform/transfer.h"

Profile transfer_empty_like(const Profile *model) {
    Profile profile = profile_new();
    profile.is_comparison = model->is_comparison;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (model->measures[metric].unit)
            profile_add_metric(&profile, metric, model->measures[metric]);
        profile.advice[metric] = model->advice[metric];
    }
    profile.timeline.metric = model->timeline.metric;
    profile.timeline.is_timed = model->timeline.is_timed;
    profile.program = arena_copy(&profile.storage, model->program);
    transfer_notices(&profile, model);
    return profile;
}

void transfer_notices(Profile *into, const Profile *from) {
    for (size_t i = 0; i < from->notices.count; i++)
        profile_notice(into, "%s", from->notices.items[i].data);
    if (from->loss)
        profile_notice_loss(into, "%s", from->loss);
}

FrameId *transfer_frames(Profile *into, const Profile *from) {
    FrameId *map = NEW_ZEROED(FrameId, from->frames.count);
    for (size_t frame = 0; frame < from->frames.count; frame++)
        map[frame] = frames_intern(&into->frames, &from->frames.items[frame]);
    return map;
}

NodeId *transfer_nodes(Profile *into, const Profile *from, const FrameId *frame_map) {
    NodeId *map = NEW_ZEROED(NodeId, from->trie.count);
    for (size_t id = 1; id < from->trie.count; id++) {
        const Node *node = &from->trie.nodes[id];
        map[id] = trie_child(&into->trie, map[node->parent], frame_map[node->frame]);
    }
    return map;
}

static Lane mapped_lane(Profile *into, const Lane *from, const NodeId *node_map) {
    Lane lane = {.name = arena_copy(&into->storage, from->name)};
    for (size_t i = 0; i < from->stretches.count; i++) {
        Stretch stretch = from->stretches.items[i];
        stretch.node = node_map[stretch.node];
        if (stretch.continued != NODE_NONE) {
            NodeId continued = node_map[stretch.continued];
            stretch.continued = continued == NODE_NONE ? NODE_ROOT : continued;
        }
        if (stretch.node != NODE_NONE)
            ARRAY_PUSH(lane.stretches, stretch);
    }
    return lane;
}

static void transfer_lane(Profile *into, const Lane *from, const NodeId *node_map) {
    Lane lane = mapped_lane(into, from, node_map);
    if (into->timeline.is_timed && lane.stretches.count) {
        ARRAY_PUSH(into->timeline.lanes, lane);
        return;
    }
    for (size_t i = 0; i < lane.stretches.count; i++)
        timeline_append(&into->timeline, lane.stretches.items[i].node,
                        lane.stretches.items[i].cost);
    free(lane.stretches.items);
}

bool transfer_costs(Profile *into, const Profile *from, const NodeId *node_map) {
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const uint64_t *own = from->trie.own[column];
        for (size_t node = 0; own && node < from->trie.count; node++)
            if (node_map[node] != NODE_NONE &&
                !trie_add(&into->trie, node_map[node], column, own[node]))
                return false;
    }
    for (size_t lane = 0; lane < from->timeline.lanes.count; lane++)
        transfer_lane(into, &from->timeline.lanes.items[lane], node_map);
    return true;
}

void transfer_own_fixes(Profile *into, const Profile *from, const FrameId *frame_map) {
    for (size_t i = 0; i < from->own_fixes.count; i++) {
        OwnFix fix = from->own_fixes.items[i];
        fix.frame = frame_map[fix.frame];
        ARRAY_PUSH(into->own_fixes, fix);
    }
}

static bool has_own_cost(const Trie *trie, NodeId node) {
    for (Column column = 0; column < COLUMN_COUNT; column++)
        if (trie->own[column] && trie->own[column][node])
            return true;
    return false;
}

Profile transfer_reversed(const Profile *profile) {
    const Trie *trie = &profile->trie;
    Profile reversed = transfer_empty_like(profile);
    free(transfer_frames(&reversed, profile));
    NodeId *map = NEW_ZEROED(NodeId, trie->count);
    for (NodeId leaf = 1; leaf < trie->count; leaf++) {
        if (!has_own_cost(trie, leaf)) {
            map[leaf] = NODE_NONE;
            continue;
        }
        for (NodeId node = leaf; node != NODE_ROOT; node = trie->nodes[node].parent)
            map[leaf] = trie_child(&reversed.trie, map[leaf], trie->nodes[node].frame);
    }
    transfer_costs(&reversed, profile, map);
    free(map);
    return reversed;
}
