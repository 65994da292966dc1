#include "view/chart.h"

#include "transform/transfer.h"

typedef struct {
    NodeId node;
    size_t call; /* its index in the lane's calls */
} OpenCall;

/* Follows one lane. */
typedef struct {
    const Trie *trie;
    const uint32_t *depths;
    Spans *calls;
    ARRAY(OpenCall) open; /* by depth */
    uint64_t end;         /* of the latest stretch */
    uint64_t cost;        /* of all stretches so far */
} Follower;

/* While a call is open, its `total` holds the lane's cost at its start. */
static void close_calls(Follower *follower, size_t kept) {
    while (follower->open.count > kept) {
        Span *call = &follower->calls->items[ARRAY_POP(follower->open).call];
        call->width = follower->end - call->start;
        call->total = follower->cost - call->total;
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

static void follow(Follower *follower, const Stretch *stretch, uint64_t start, uint64_t end) {
    size_t kept = start == follower->end ? shared_depth(follower, stretch->node) : 0;
    if (stretch->continued != NODE_NONE && follower->depths[stretch->continued] < kept)
        kept = follower->depths[stretch->continued];
    close_calls(follower, kept);
    open_calls(follower, stretch->node, start);
    follower->end = end;
    follower->cost += stretch->cost;
}

static void add_lane(Chart *chart, const Lane *lane, const Trie *trie, const uint32_t *depths) {
    ChartLane result = {.name = arena_copy(&chart->storage, lane->name)};
    Follower follower = {.trie = trie, .depths = depths, .calls = &result.calls};
    for (size_t i = 0; i < lane->stretches.count; i++) {
        const Stretch *stretch = &lane->stretches.items[i];
        if (chart->is_timed)
            follow(&follower, stretch, stretch->start - chart->origin,
                   stretch->end - chart->origin);
        else
            follow(&follower, stretch, follower.end, follower.end + stretch->cost);
    }
    close_calls(&follower, 0);
    free(follower.open.items);
    if (follower.end > chart->width)
        chart->width = follower.end;
    ARRAY_PUSH(chart->lanes, result);
}

static uint64_t earliest_start(const Timeline *timeline) {
    uint64_t earliest = UINT64_MAX;
    for (size_t i = 0; i < timeline->lanes.count; i++) {
        const Lane *lane = &timeline->lanes.items[i];
        if (lane->stretches.count && lane->stretches.items[0].start < earliest)
            earliest = lane->stretches.items[0].start;
    }
    return earliest;
}

static Chart follow_timeline(const Timeline *timeline, const Trie *trie) {
    Chart chart = {.is_timed = timeline->is_timed};
    chart.origin = chart.is_timed ? earliest_start(timeline) : 0;
    uint32_t *depths = trie_depths(trie);
    for (size_t i = 0; i < timeline->lanes.count; i++)
        if (timeline->lanes.items[i].stretches.count)
            add_lane(&chart, &timeline->lanes.items[i], trie, depths);
    free(depths);
    return chart;
}

static Timeline timeline_of_tree(const Trie *trie, Metric metric) {
    Timeline timeline = {.metric = metric};
    NodeId *order = trie_preorder(trie);
    for (size_t i = 0; i < trie->count; i++)
        timeline_append(&timeline, order[i], trie->own[metric][order[i]]);
    free(order);
    return timeline;
}

bool chart_has_order(const Subject *subject) {
    const Timeline *timeline = &subject->profile->timeline;
    return timeline->lanes.count && timeline->metric == subject->metric;
}

Chart chart_build(const Subject *subject, bool from_leaves) {
    Profile ordered = *subject->profile; /* borrows all but the timeline made here */
    Timeline made = {0};
    if (!chart_has_order(subject))
        ordered.timeline = made = timeline_of_tree(&ordered.trie, subject->metric);
    Profile reversed = from_leaves ? transfer_reversed(&ordered) : (Profile){0};
    const Profile *followed = from_leaves ? &reversed : &ordered;
    Chart chart = follow_timeline(&followed->timeline, &followed->trie);
    profile_free(&reversed);
    timeline_free(&made);
    return chart;
}

void chart_free(Chart *chart) {
    for (size_t i = 0; i < chart->lanes.count; i++)
        free(chart->lanes.items[i].calls.items);
    free(chart->lanes.items);
    arena_free(&chart->storage);
    *chart = (Chart){0};
}
