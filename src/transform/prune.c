#include "transform/prune.h"

#include "transform/transfer.h"

static void raise_shares(float *shares, const Trie *trie, const uint64_t *own) {
    uint64_t *totals = trie_totals(trie, own);
    float scale = totals[NODE_ROOT] ? 1 / (float)totals[NODE_ROOT] : 0;
    for (size_t node = 0; node < trie->count; node++)
        if ((float)totals[node] * scale > shares[node])
            shares[node] = (float)totals[node] * scale;
    free(totals);
}

/* By node. A parent's is at least its child's. Other censuses and runs than those in the columns
 * count by the most that a stack ever costs. */
static float *shares_of_nodes(const Profile *profile) {
    const Trie *trie = &profile->trie;
    float *shares = NEW_ZEROED(float, trie->count);
    for (size_t i = 0; i < profile->columns.count; i++)
        raise_shares(shares, trie, profile->columns.items[i]->own);
    for (const Track *track = profile->tracks.items; track < ARRAY_END(profile->tracks); track++) {
        if (!track->metric->is_level && track->timing != TIMING_RUN)
            continue;
        uint64_t *most = NEW_ZEROED(uint64_t, trie->count);
        for (const Sample *at = track->samples.items; at < ARRAY_END(track->samples); at++)
            most[at->node] = at->cost > most[at->node] ? at->cost : most[at->node];
        raise_shares(shares, trie, most);
        free(most);
    }
    return shares;
}

enum { GRADE_COUNT = 1 << 16 };

/* The upper half of a float orders as the float does, and is precise enough here. */
static size_t grade_of(float share) {
    uint32_t bits = 0;
    memcpy(&bits, &share, sizeof bits);
    return bits >> 16;
}

/* Marks the `wanted` heaviest of `count` items. Of equals the earlier are taken, so a node never is
 * without its parent. */
static bool *choose_heaviest(const float *shares, size_t count, size_t wanted) {
    uint32_t *tally = NEW_ZEROED(uint32_t, GRADE_COUNT);
    for (size_t i = 0; i < count; i++)
        tally[grade_of(shares[i])]++;
    size_t least = GRADE_COUNT - 1;
    for (; least && tally[least] < wanted; least--)
        wanted -= tally[least];
    free(tally);
    bool *is_chosen = NEW_ARRAY(bool, count);
    for (size_t i = 0; i < count; i++) {
        size_t grade = grade_of(shares[i]);
        is_chosen[i] = grade > least || (grade == least && wanted);
        wanted -= is_chosen[i] && grade == least;
    }
    return is_chosen;
}

Profile prune_to_heaviest(const Profile *profile, size_t count) {
    const Trie *trie = &profile->trie;
    float *shares = shares_of_nodes(profile);
    bool *is_kept = choose_heaviest(shares, trie->count, count + 1);
    Profile pruned = profile_new();
    NodeId *nodes = NEW_ZEROED(NodeId, trie->count);
    for (size_t id = 1; id < trie->count; id++) {
        const Node *node = &trie->nodes[id];
        FrameId frame = is_kept[id] ? node->frame : FRAME_TOO_SMALL;
        nodes[id] = is_kept[node->parent] ? trie_child(&pruned.trie, nodes[node->parent], frame)
                                          : nodes[node->parent];
    }
    FrameId *frames = frames_identity(&profile->frames);
    transfer(&pruned, profile, &(Mapping){frames, nodes});
    free(frames);
    free(nodes);
    free(is_kept);
    free(shares);
    return pruned;
}

/* Adds the heaviest functions to `kept`, and returns a new array of what each frame becomes. */
static FrameId *choose_functions(const Profile *profile, size_t count, Frames *kept) {
    float *node_shares = shares_of_nodes(profile);
    float *shares = NEW_ZEROED(float, profile->frames.count);
    for (size_t node = 0; node < profile->trie.count; node++)
        shares[profile->trie.nodes[node].frame] += node_shares[node];
    free(node_shares);
    bool *is_chosen = choose_heaviest(shares, profile->frames.count, count + 1);
    free(shares);
    FrameId *frames = NEW_ARRAY(FrameId, profile->frames.count);
    for (size_t frame = 0; frame < profile->frames.count; frame++)
        frames[frame] =
            is_chosen[frame] ? frames_intern(kept, &profile->frames.items[frame]) : FRAME_TOO_SMALL;
    free(is_chosen);
    return frames;
}

/* By node: where the cost goes of its children that are too small, or 0 until there is one. Nearly
 * every node is such a child, and searching its parent for that place took a tenth of the time. */
typedef ARRAY(NodeId) Remainders;

static NodeId remainder_under(Trie *trie, NodeId parent, Remainders *remainders) {
    while (remainders->count <= parent)
        ARRAY_PUSH(*remainders, NODE_ROOT);
    NodeId *remainder = &remainders->items[parent];
    if (!*remainder)
        *remainder = trie->nodes[parent].frame == FRAME_TOO_SMALL
                         ? parent
                         : trie_child(trie, parent, FRAME_TOO_SMALL);
    return *remainder;
}

Profile prune_to_functions(const Profile *profile, size_t count) {
    const Trie *trie = &profile->trie;
    Profile pruned = profile_new();
    FrameId *frames = choose_functions(profile, count, &pruned.frames);
    NodeId *nodes = NEW_ZEROED(NodeId, trie->count);
    Remainders remainders = {0};
    for (size_t id = 1; id < trie->count; id++) {
        NodeId parent = nodes[trie->nodes[id].parent];
        FrameId frame = frames[trie->nodes[id].frame];
        nodes[id] = frame == FRAME_TOO_SMALL ? remainder_under(&pruned.trie, parent, &remainders)
                                             : trie_child(&pruned.trie, parent, frame);
    }
    free(remainders.items);
    transfer(&pruned, profile, &(Mapping){frames, nodes});
    free(nodes);
    free(frames);
    return pruned;
}
