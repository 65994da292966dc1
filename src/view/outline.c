#include "view/outline.h"

#include "base/sort.h"

/* By node. Going from the roots these are totals; going from the leaves they are own costs. */
typedef struct {
    const uint64_t *width, *cost, *base_cost; /* base_cost is NULL unless comparing */
    uint64_t *allocated[3];
} Weights;

/* A stack on its way from its leaf to the root. */
typedef struct {
    NodeId leaf;
    NodeId next; /* the first node that is not yet part of a span */
} Climber;

/* A span whose parts are still to be found: from `node`'s children, or from a run of climbers. */
typedef struct {
    Span span;
    NodeId node;
    uint32_t first_climber, climber_count;
} Branch;

typedef struct {
    const Trie *trie;
    const OutlineOptions *options;
    Weights weights;
    uint64_t min_width;
    ARRAY(Branch) pending;
    ARRAY(Branch) parts; /* of the branch being split */
    ARRAY(Keyed) order;  /* of those parts */
    ARRAY(Climber) climbers;
    Climber *sorted_climbers;
    uint32_t *part_of_frame; /* an index into `parts`, plus one; all 0 between splits */
} Builder;

/* A node keeps its old cost as its width if what the view shows of it has vanished: from the
 * leaves that is its own cost, and from the roots its whole subtree. */
static uint64_t *own_widths_in_comparison(const Subject *subject, bool from_leaves) {
    const Trie *trie = &subject->profile->trie;
    uint64_t *widths =
        from_leaves ? NEW_ARRAY(uint64_t, trie->count) : trie_totals(trie, subject->column->own);
    const uint64_t *shown = from_leaves ? subject->column->own : widths;
    for (size_t node = 0; node < trie->count; node++)
        widths[node] = (shown[node] ? subject->column : subject->base)->own[node];
    return widths;
}

static Weights own_weights(const Subject *subject, bool from_leaves) {
    Weights weights = {.width = subject->column->own, .cost = subject->column->own};
    if (subject->base) {
        weights.width = weights.allocated[0] = own_widths_in_comparison(subject, from_leaves);
        weights.base_cost = subject->base->own;
    }
    return weights;
}

static Weights total_weights(const Subject *subject) {
    const Trie *trie = &subject->profile->trie;
    Weights own = own_weights(subject, false);
    Weights totals = {0};
    totals.width = totals.cost = totals.allocated[0] = trie_totals(trie, own.width);
    if (own.base_cost) {
        totals.cost = totals.allocated[1] = trie_totals(trie, own.cost);
        totals.base_cost = totals.allocated[2] = trie_totals(trie, own.base_cost);
    }
    free(own.allocated[0]);
    return totals;
}

static inline void add_weights(Span *span, const Weights *weights, NodeId node) {
    span->width += weights->width[node];
    span->total += weights->cost[node];
    if (weights->base_cost)
        span->base_total += weights->base_cost[node];
}

static void split_by_callee(Builder *builder, const Branch *branch) {
    const Node *nodes = builder->trie->nodes;
    for (NodeId child = nodes[branch->node].newest_child; child;
         child = nodes[child].older_sibling) {
        if (!builder->weights.width[child])
            continue;
        Branch part = {.span.frame = nodes[child].frame, .node = child};
        add_weights(&part.span, &builder->weights, child);
        ARRAY_PUSH(builder->parts, part);
    }
}

static void weigh_callers(Builder *builder, const Climber *climbers, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (climbers[i].next == NODE_ROOT)
            continue;
        FrameId frame = builder->trie->nodes[climbers[i].next].frame;
        if (!builder->part_of_frame[frame]) {
            ARRAY_PUSH(builder->parts, (Branch){.span.frame = frame});
            builder->part_of_frame[frame] = (uint32_t)builder->parts.count;
        }
        Branch *part = &builder->parts.items[builder->part_of_frame[frame] - 1];
        add_weights(&part->span, &builder->weights, climbers[i].leaf);
        part->climber_count++;
    }
}

/* Moves each climber one step, and regroups the branch's run of them into a run for each caller.
 * Climbers of parts that are too narrow stop here, which is what keeps reversing cheap. */
static void split_by_caller(Builder *builder, const Branch *branch) {
    Climber *climbers = builder->climbers.items + branch->first_climber;
    weigh_callers(builder, climbers, branch->climber_count);
    uint32_t kept = 0;
    for (size_t i = 0; i < builder->parts.count; i++) {
        Branch *part = &builder->parts.items[i];
        part->first_climber = branch->first_climber + kept;
        kept += part->span.width >= builder->min_width ? part->climber_count : 0;
        part->climber_count = 0;
    }
    for (size_t i = 0; i < branch->climber_count; i++) {
        if (climbers[i].next == NODE_ROOT)
            continue;
        const Node *node = &builder->trie->nodes[climbers[i].next];
        Branch *part = &builder->parts.items[builder->part_of_frame[node->frame] - 1];
        if (part->span.width >= builder->min_width)
            builder->sorted_climbers[part->first_climber + part->climber_count++] =
                (Climber){climbers[i].leaf, node->parent};
    }
    memcpy(climbers, builder->sorted_climbers + branch->first_climber, kept * sizeof *climbers);
    for (size_t i = 0; i < builder->parts.count; i++)
        builder->part_of_frame[builder->parts.items[i].span.frame] = 0;
}

static void split(Builder *builder, const Branch *branch) {
    builder->parts.count = 0;
    if (builder->options->from_leaves)
        split_by_caller(builder, branch);
    else
        split_by_callee(builder, branch);
}

/* Places the parts side by side, and queues the wide ones so that the leftmost comes off first. */
static void queue_parts(Builder *builder, uint64_t start, uint32_t depth) {
    const uint32_t *ranks = builder->options->ranks;
    builder->order.count = 0;
    for (uint32_t i = 0; i < builder->parts.count; i++) {
        const Span *span = &builder->parts.items[i].span;
        ARRAY_PUSH(builder->order, (Keyed){ranks ? ranks[span->frame] : ~span->width, i});
        start += span->width;
    }
    sort_keyed(builder->order.items, builder->order.count);
    for (size_t i = builder->order.count; i-- > 0;) {
        Branch part = builder->parts.items[builder->order.items[i].id];
        start -= part.span.width;
        part.span.start = start;
        part.span.depth = depth;
        if (part.span.width >= builder->min_width)
            ARRAY_PUSH(builder->pending, part);
    }
}

static Branch start_from_leaves(Builder *builder, const Subject *subject) {
    Branch root = {0};
    const Weights *weights = &builder->weights;
    builder->weights = own_weights(subject, true);
    ARRAY_RESERVE(builder->climbers, 1);
    for (NodeId node = 0; node < builder->trie->count; node++) {
        if (weights->width[node] || (weights->base_cost && weights->base_cost[node])) {
            ARRAY_PUSH(builder->climbers, (Climber){node, node});
            add_weights(&root.span, weights, node);
        }
    }
    root.climber_count = (uint32_t)builder->climbers.count;
    builder->sorted_climbers = NEW_ARRAY(Climber, builder->climbers.count);
    builder->part_of_frame = NEW_ZEROED(uint32_t, subject->profile->frames.count);
    return root;
}

static Branch start_from_root(Builder *builder, const Subject *subject) {
    Branch root = {0};
    builder->weights = total_weights(subject);
    add_weights(&root.span, &builder->weights, NODE_ROOT);
    return root;
}

static uint64_t smallest_width(const OutlineOptions *options, uint64_t root_width) {
    uint64_t whole = options->whole > root_width ? options->whole : root_width;
    double exact = options->min_share * (double)whole;
    if (exact >= (double)root_width)
        return root_width ? root_width : 1;
    uint64_t width = (uint64_t)exact;
    return width + ((double)width < exact || width == 0);
}

static bool is_filled_by_one_part(const Builder *builder, const Branch *branch) {
    for (size_t i = 0; i < builder->parts.count; i++)
        if (builder->parts.items[i].span.width == branch->span.width)
            return true;
    return false;
}

static void builder_free(Builder *builder) {
    for (size_t i = 0; i < COUNT_OF(builder->weights.allocated); i++)
        free(builder->weights.allocated[i]);
    free(builder->pending.items);
    free(builder->parts.items);
    free(builder->order.items);
    free(builder->climbers.items);
    free(builder->sorted_climbers);
    free(builder->part_of_frame);
}

Spans outline_build(const Subject *subject, const OutlineOptions *options) {
    Builder builder = {.trie = &subject->profile->trie, .options = options};
    Branch root = options->from_leaves ? start_from_leaves(&builder, subject)
                                       : start_from_root(&builder, subject);
    builder.min_width = smallest_width(options, root.span.width);

    Spans spans = {0};
    split(&builder, &root);
    if (!is_filled_by_one_part(&builder, &root))
        ARRAY_PUSH(spans, root.span);
    queue_parts(&builder, 0, (uint32_t)spans.count);
    while (builder.pending.count && (!options->max_spans || spans.count < options->max_spans)) {
        Branch branch = ARRAY_POP(builder.pending);
        ARRAY_PUSH(spans, branch.span);
        if (branch.span.depth + 1 == options->max_rows)
            continue;
        split(&builder, &branch);
        queue_parts(&builder, branch.span.start, branch.span.depth + 1);
    }
    builder_free(&builder);
    return spans;
}
