#include "view/chart.h"

typedef struct {
    NodeId node;
    size_t call; /* its index in the lane's calls */
} OpenCall;

/* Follows one lane at a time. */
typedef struct {
    Chart *chart;
    const Trie *trie;    /* of the stacks as they are drawn */
    const NodeId *nodes; /* in that trie, by the profile's node; NULL if they are the same */
    uint32_t *depths;
    double least_width;
    Spans *calls;
    ARRAY(OpenCall) open; /* by depth */
    uint64_t end;         /* of the latest sample */
    uint64_t cost;        /* of all the lane's samples so far */
} Follower;

/* While a call is open, its `total` holds the lane's cost at its start. */
static void close_calls(Follower *follower, size_t kept) {
    while (follower->open.count > kept) {
        size_t index = ARRAY_POP(follower->open).call;
        Span *call = &follower->calls->items[index];
        call->width = follower->end - call->start;
        call->total = follower->cost - call->total;
        if ((double)call->width < follower->least_width)
            follower->calls->count = index + 1;
    }
}

/* How many of the open calls are the outer frames of this node's stack. */
static size_t shared_depth(const Follower *follower, NodeId node) {
    size_t depth = follower->depths[node];
    while (depth &&
           (depth > follower->open.count || follower->open.items[depth - 1].node != node)) {
        node = follower->trie->nodes[node].parent;
        depth--;
    }
    return depth;
}

static void open_calls(Follower *follower, NodeId node, uint64_t start) {
    size_t kept = follower->open.count;
    size_t depth = follower->depths[node];
    size_t first_call = follower->calls->count;
    ARRAY_RESERVE(follower->open, depth);
    ARRAY_RESERVE(*follower->calls, first_call + depth - kept);
    follower->open.count = depth;
    follower->calls->count += depth - kept;
    for (; depth-- > kept; node = follower->trie->nodes[node].parent) {
        size_t call = first_call + depth - kept;
        follower->open.items[depth] = (OpenCall){node, call};
        follower->calls->items[call] = (Span){.frame = follower->trie->nodes[node].frame,
                                              .depth = (uint32_t)depth,
                                              .start = start,
                                              .total = follower->cost};
    }
}

static void follow(Follower *follower, const Sample *sample) {
    const Chart *chart = follower->chart;
    NodeId node = follower->nodes ? follower->nodes[sample->node] : sample->node;
    uint64_t start = chart->is_timed ? sample->start - chart->origin : follower->end;
    close_calls(follower, start == follower->end ? shared_depth(follower, node) : 0);
    open_calls(follower, node, start);
    follower->end = chart->is_timed ? sample->end - chart->origin : start + sample->cost;
    follower->cost += sample->cost;
}

static void begin_lane(Follower *follower, Slice name) {
    close_calls(follower, 0);
    ARRAY_PUSH(follower->chart->lanes, (Lane){.name = name});
    follower->calls = &ARRAY_LAST(follower->chart->lanes).calls;
    follower->end = follower->cost = 0;
}

static bool is_charted(const Subject *subject, const Track *track) {
    return track->metric == subject_metric(subject) && !track->metric->is_level &&
           track->samples.count;
}

bool chart_has_order(const Subject *subject) {
    for (size_t i = 0; i < subject->profile->tracks.count; i++)
        if (is_charted(subject, &subject->profile->tracks.items[i]))
            return true;
    return false;
}

static void follow_tracks(Follower *follower, const Subject *subject) {
    for (size_t i = 0; i < subject->profile->tracks.count; i++) {
        const Track *track = &subject->profile->tracks.items[i];
        if (!is_charted(subject, track))
            continue;
        if (follower->chart->is_timed)
            begin_lane(follower, track->name);
        for (size_t sample = 0; sample < track->samples.count; sample++)
            follow(follower, &track->samples.items[sample]);
    }
}

static void follow_tree(Follower *follower, const Subject *subject) {
    NodeId *order = trie_preorder(&subject->profile->trie);
    for (size_t i = 0; i < subject->profile->trie.count; i++)
        if (subject->column->own[order[i]])
            follow(follower, &(Sample){.cost = subject->column->own[order[i]], .node = order[i]});
    free(order);
}

/* A chart with its extent, and no lanes yet. */
static Chart measure(const Subject *subject) {
    Chart by_cost = {.width = subject_total(subject)};
    Range extent = {UINT64_MAX, 0};
    for (size_t i = 0; i < subject->profile->tracks.count; i++) {
        const Track *track = &subject->profile->tracks.items[i];
        if (!is_charted(subject, track))
            continue;
        if (track->timing == TIMING_NONE)
            return by_cost;
        if (track->samples.items[0].start < extent.start)
            extent.start = track->samples.items[0].start;
        if (ARRAY_LAST(track->samples).end > extent.end)
            extent.end = ARRAY_LAST(track->samples).end;
    }
    return extent.start > extent.end ? by_cost
                                     : (Chart){.is_timed = true,
                                               .origin = extent.start,
                                               .width = extent.end - extent.start};
}

/* Adds each stack that has cost to `reversed`, leaf first, and returns their nodes there. */
static NodeId *reverse_stacks(const Subject *subject, Trie *reversed) {
    const Trie *trie = &subject->profile->trie;
    NodeId *nodes = NEW_ZEROED(NodeId, trie->count);
    for (NodeId leaf = 1; leaf < trie->count; leaf++)
        for (NodeId node = leaf; subject->column->own[leaf] && node != NODE_ROOT;
             node = trie->nodes[node].parent)
            nodes[leaf] = trie_child(reversed, nodes[leaf], trie->nodes[node].frame);
    return nodes;
}

Chart chart_build(const Subject *subject, ChartOptions options) {
    Chart chart = measure(subject);
    Trie reversed = trie_new();
    NodeId *nodes = options.from_leaves ? reverse_stacks(subject, &reversed) : NULL;
    Follower follower = {.chart = &chart,
                         .trie = nodes ? &reversed : &subject->profile->trie,
                         .nodes = nodes,
                         .least_width = options.min_share * (double)chart.width};
    follower.depths = trie_depths(follower.trie);
    if (!chart.is_timed)
        begin_lane(&follower, SLICE(""));
    if (chart_has_order(subject))
        follow_tracks(&follower, subject);
    else
        follow_tree(&follower, subject);
    close_calls(&follower, 0);
    free(follower.open.items);
    free(follower.depths);
    free(nodes);
    trie_free(&reversed);
    return chart;
}

void chart_free(Chart *chart) {
    for (size_t i = 0; i < chart->lanes.count; i++)
        free(chart->lanes.items[i].calls.items);
    free(chart->lanes.items);
    *chart = (Chart){0};
}
