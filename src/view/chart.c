#include "view/chart.h"

/* Idle time of more than this part of the chart ends the calls before it. */
enum { LONG_IDLE_DIVISOR = 1000 };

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
    FrameId *pause_frames; /* by the profile's node, or NULL; FRAME_ALL if it is no pause */
    const Frames *frames;
    Spans *calls, *pauses;
    uint64_t resumption;  /* the start at which a sample continues the open calls */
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

static void follow_pause(Follower *follower, FrameId frame, uint64_t start, const Sample *sample) {
    Spans *pauses = follower->pauses;
    if (!pauses->count || ARRAY_LAST(*pauses).frame != frame ||
        ARRAY_LAST(*pauses).start + ARRAY_LAST(*pauses).width != start)
        ARRAY_PUSH(*pauses, (Span){.frame = frame, .start = start});
    Span *pause = &ARRAY_LAST(*pauses);
    pause->width += sample->end - sample->start;
    pause->total += sample->cost;
    bool is_long_idle = frame_is_idle(&follower->frames->items[frame]) &&
                        pause->width > follower->chart->width / LONG_IDLE_DIVISOR;
    if (start == follower->resumption && !is_long_idle)
        follower->resumption = pause->start + pause->width;
}

static void follow(Follower *follower, const Sample *sample) {
    const Chart *chart = follower->chart;
    NodeId node = follower->nodes ? follower->nodes[sample->node] : sample->node;
    uint64_t start = chart->is_timed ? sample->start - chart->origin : follower->end;
    if (follower->pause_frames && follower->pause_frames[sample->node]) {
        follow_pause(follower, follower->pause_frames[sample->node], start, sample);
        return;
    }
    close_calls(follower, start == follower->resumption ? shared_depth(follower, node) : 0);
    open_calls(follower, node, start);
    follower->end = chart->is_timed ? sample->end - chart->origin : start + sample->cost;
    follower->resumption = follower->end;
    follower->cost += sample->cost;
}

static void begin_lane(Follower *follower, Slice name) {
    close_calls(follower, 0);
    ARRAY_PUSH(follower->chart->lanes, (Lane){.name = name});
    follower->calls = &ARRAY_LAST(follower->chart->lanes).calls;
    follower->pauses = &ARRAY_LAST(follower->chart->lanes).pauses;
    follower->end = follower->resumption = follower->cost = 0;
}

static bool is_charted(const Subject *subject, const Track *track) {
    return track->metric == subject_metric(subject) && !track->metric->is_level &&
           track->timing != TIMING_RUN && track->samples.count;
}

/* As when many threads wait at once. */
static bool overlaps_itself(const Track *track) {
    for (size_t i = 1; i < track->samples.count; i++)
        if (track->samples.items[i].start < track->samples.items[i - 1].end)
            return true;
    return false;
}

bool chart_has_order(const Subject *subject) {
    bool has_track = false;
    for (size_t i = 0; i < subject->profile->tracks.count; i++) {
        const Track *track = &subject->profile->tracks.items[i];
        if (is_charted(subject, track) && overlaps_itself(track))
            return false;
        has_track |= is_charted(subject, track);
    }
    return has_track;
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
    if (!chart_has_order(subject))
        return by_cost;
    Range extent = NO_TIME;
    for (size_t i = 0; i < subject->profile->tracks.count; i++) {
        const Track *track = &subject->profile->tracks.items[i];
        if (!is_charted(subject, track))
            continue;
        if (track->timing == TIMING_NONE)
            return by_cost;
        extent = range_join(extent,
                            (Range){track->samples.items[0].start, ARRAY_LAST(track->samples).end});
    }
    return (Chart){.is_timed = true, .origin = extent.start, .width = extent.end - extent.start};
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

static FrameId *find_pauses(const Profile *profile) {
    FrameId *frames = NEW_ZEROED(FrameId, profile->trie.count);
    for (size_t id = 1; id < profile->trie.count; id++) {
        const Node *node = &profile->trie.nodes[id];
        frames[id] = frames[node->parent];
        if (!frames[id] && frame_is_runtime(&profile->frames.items[node->frame]))
            frames[id] = node->frame;
    }
    return frames;
}

Chart chart_build(const Subject *subject, ChartOptions options) {
    Chart chart = measure(subject);
    Trie reversed = trie_new();
    NodeId *nodes = options.from_leaves ? reverse_stacks(subject, &reversed) : NULL;
    Follower follower = {.chart = &chart,
                         .trie = nodes ? &reversed : &subject->profile->trie,
                         .nodes = nodes,
                         .least_width = options.min_share * (double)chart.width};
    follower.frames = &subject->profile->frames;
    if (options.sets_pauses_apart && chart.is_timed)
        follower.pause_frames = find_pauses(subject->profile);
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
    free(follower.pause_frames);
    free(nodes);
    trie_free(&reversed);
    return chart;
}

void chart_free(Chart *chart) {
    for (size_t i = 0; i < chart->lanes.count; i++) {
        free(chart->lanes.items[i].calls.items);
        free(chart->lanes.items[i].pauses.items);
    }
    free(chart->lanes.items);
    *chart = (Chart){0};
}
