#include "view/functions.h"

#include "base/sort.h"

void sums_free(Sums *sums) {
    free(sums->own);
    free(sums->total);
    *sums = (Sums){0};
}

static Sums sums_new(size_t count) {
    return (Sums){NEW_ZEROED(uint64_t, count), NEW_ZEROED(uint64_t, count)};
}

/* By node: if an ancestor has the same key, the child of the nearest such ancestor through which
 * the stack loops back, which may be the node itself. Otherwise NODE_ROOT. */
static NodeId *find_loops(const Trie *trie, const uint32_t *keys, size_t key_count) {
    typedef struct {
        NodeId node;
        uint32_t outer; /* what `inner` had for the node's key before */
    } Step;
    NodeId *loops = NEW_ZEROED(NodeId, trie->count);
    uint32_t *inner = NEW_ZEROED(uint32_t, key_count); /* by key: its last depth on the path */
    NodeId *order = trie_preorder(trie);
    ARRAY(Step) path = {0};
    ARRAY_PUSH(path, (Step){NODE_ROOT, 0});
    for (size_t i = 1; i < trie->count; i++) {
        NodeId node = order[i];
        while (path.count > 1 && ARRAY_LAST(path).node != trie->nodes[node].parent) {
            Step left = ARRAY_POP(path);
            inner[keys[left.node]] = left.outer;
        }
        uint32_t outer = inner[keys[node]];
        inner[keys[node]] = (uint32_t)path.count;
        ARRAY_PUSH(path, (Step){node, outer});
        loops[node] = outer ? path.items[outer + 1].node : NODE_ROOT;
    }
    free(path.items);
    free(order);
    free(inner);
    return loops;
}

static NodeId *find_frame_loops(const Profile *profile) {
    const Trie *trie = &profile->trie;
    FrameId *frames = NEW_ZEROED(FrameId, trie->count);
    for (size_t node = 0; node < trie->count; node++)
        frames[node] = trie->nodes[node].frame;
    NodeId *loops = find_loops(trie, frames, profile->frames.count);
    free(frames);
    return loops;
}

uint64_t *functions_own(const Profile *profile, const Column *column) {
    uint64_t *own = NEW_ZEROED(uint64_t, profile->frames.count);
    for (size_t node = 0; node < profile->trie.count; node++)
        own[profile->trie.nodes[node].frame] += column->own[node];
    for (size_t i = 0; i < column->fixes.count; i++)
        own[column->fixes.items[i].frame] += (uint64_t)column->fixes.items[i].amount;
    return own;
}

static bool lists_root(const Subject *subject) {
    return subject->column->own[NODE_ROOT] || (subject->base && subject->base->own[NODE_ROOT]);
}

static Sums sum_column(const Subject *subject, const Column *column, const NodeId *loops) {
    const Profile *profile = subject->profile;
    const Trie *trie = &profile->trie;
    Sums sums = {functions_own(profile, column), NEW_ZEROED(uint64_t, profile->frames.count)};
    uint64_t *totals = trie_totals(trie, column->own);
    for (size_t node = !lists_root(subject); node < trie->count; node++)
        sums.total[trie->nodes[node].frame] += loops[node] ? 0 : totals[node];
    free(totals);
    for (size_t i = 0; i < column->fixes.count; i++) {
        FrameId frame = column->fixes.items[i].frame;
        if (sums.total[frame] < sums.own[frame])
            sums.total[frame] = sums.own[frame];
    }
    return sums;
}

static void list_callers(bool *is_listed, const Trie *trie, const Column *calls) {
    uint64_t *totals = calls ? trie_totals(trie, calls->own) : NULL;
    for (size_t node = 1; totals && node < trie->count; node++)
        is_listed[trie->nodes[node].frame] |= totals[node] > 0;
    free(totals);
}

Functions functions_sum(const Subject *subject) {
    const Profile *profile = subject->profile;
    Subject calls = subject_in_metric(subject, METRIC_ENTRIES);
    NodeId *loops = find_frame_loops(profile);
    Functions functions = {.cost = sum_column(subject, subject->column, loops),
                           .base_cost = subject->base ? sum_column(subject, subject->base, loops)
                                                      : (Sums){0},
                           .calls = calls.column ? functions_own(profile, calls.column) : NULL,
                           .base_calls = calls.base ? functions_own(profile, calls.base) : NULL,
                           .is_listed = NEW_ZEROED(bool, profile->frames.count),
                           .count = profile->frames.count};
    for (size_t frame = 0; frame < functions.count; frame++)
        functions.is_listed[frame] =
            functions.cost.total[frame] || (subject->base && functions.base_cost.total[frame]);
    list_callers(functions.is_listed, &profile->trie, calls.column);
    list_callers(functions.is_listed, &profile->trie, calls.base);
    free(loops);
    return functions;
}

void functions_free(Functions *functions) {
    sums_free(&functions->cost);
    sums_free(&functions->base_cost);
    free(functions->calls);
    free(functions->base_calls);
    free(functions->is_listed);
    *functions = (Functions){0};
}

/* Largest first, by `costs` or, if there are `base_costs`, by the distance from them. */
static void sort_by_cost(Keyed *order, size_t count, const uint64_t *costs,
                         const uint64_t *base_costs) {
    for (size_t i = 0; i < count; i++) {
        uint64_t after = costs[order[i].id];
        uint64_t before = base_costs ? base_costs[order[i].id] : 0;
        order[i].key = ~(after > before ? after - before : before - after);
    }
    sort_keyed(order, count);
}

FrameList functions_rank(const Functions *functions, const Subject *subject, RankBy by) {
    uint32_t *ranks = names_ranks(subject->names);
    Keyed *order = NEW_ZEROED(Keyed, functions->count);
    size_t count = 0;
    for (FrameId frame = 0; frame < functions->count; frame++)
        if (functions->is_listed[frame])
            order[count++] = (Keyed){ranks[frame], frame};
    sort_keyed(order, count);

    /* The sort is stable, so the key that matters most goes last. */
    Sums sums = functions->cost;
    Sums base = by == RANK_BY_CHANGE ? functions->base_cost : (Sums){0};
    if (by != RANK_BY_TOTAL)
        sort_by_cost(order, count, sums.total, base.total);
    sort_by_cost(order, count, by == RANK_BY_TOTAL ? sums.total : sums.own, base.own);

    FrameList list = {NEW_ZEROED(FrameId, count), count, count};
    for (size_t i = 0; i < count; i++)
        list.items[i] = order[i].id;
    free(order);
    free(ranks);
    return list;
}

Sums groups_sum(const Profile *profile, const Column *column, const uint32_t *groups,
                size_t count) {
    const Trie *trie = &profile->trie;
    Sums sums = sums_new(count);
    uint32_t *keys = NEW_ARRAY(uint32_t, trie->count);
    for (size_t node = 0; node < trie->count; node++)
        keys[node] = groups[trie->nodes[node].frame];
    NodeId *loops = find_loops(trie, keys, count);
    uint64_t *totals = trie_totals(trie, column->own);
    for (size_t node = 1; node < trie->count; node++)
        sums.total[keys[node]] += loops[node] ? 0 : totals[node];
    uint64_t *own = functions_own(profile, column);
    for (size_t frame = 0; frame < profile->frames.count; frame++) {
        uint32_t group = groups[frame];
        sums.own[group] += own[frame];
        if (sums.total[group] < sums.own[group])
            sums.total[group] = sums.own[group];
    }
    free(own);
    free(totals);
    free(loops);
    free(keys);
    return sums;
}

static EdgeId intern_edge(Edges *edges, HashIndex *index, FrameId caller, FrameId callee) {
    uint64_t hash = hash_pair(caller, callee);
    HashProbe probe = hash_probe(index, hash);
    for (EdgeId id; hash_probe_next(&probe, &id);)
        if (edges->items[id].caller == caller && edges->items[id].callee == callee)
            return id;
    hash_index_add(index, hash, (EdgeId)edges->count);
    ARRAY_PUSH(*edges, (Edge){.caller = caller, .callee = callee});
    return (EdgeId)edges->count - 1;
}

Edges edges_find(const Subject *subject, const bool *wanted) {
    const Profile *profile = subject->profile;
    const Column *calls = subject_in_metric(subject, METRIC_ENTRIES).column;
    const Trie *trie = &profile->trie;
    Edges edges = {.profile = profile,
                   .of_node = NEW_ZEROED(EdgeId, trie->count),
                   .loops = find_frame_loops(profile)};
    ARRAY_PUSH(edges, (Edge){FRAME_ALL, FRAME_ALL});
    FrameId *last_wanted = NEW_ZEROED(FrameId, trie->count); /* by node, in its stack */
    HashIndex index = {0};
    for (size_t id = 1; id < trie->count; id++) {
        const Node *node = &trie->nodes[id];
        FrameId caller = last_wanted[id] = last_wanted[node->parent];
        if (wanted && !wanted[node->frame])
            continue;
        last_wanted[id] = node->frame;
        edges.of_node[id] = intern_edge(&edges, &index, caller, node->frame);
        Edge *edge = &edges.items[edges.of_node[id]];
        if (trie->nodes[node->parent].frame != caller)
            continue;
        edge->is_direct = true;
        edge->calls += calls ? calls->own[id] : 0;
    }
    hash_index_free(&index);
    free(last_wanted);
    return edges;
}

void edges_free(Edges *edges) {
    free(edges->items);
    free(edges->of_node);
    free(edges->loops);
    *edges = (Edges){0};
}

/* By node: its own cost, after recursive calls have passed theirs to the call that they are in. */
static uint64_t *gather_own_costs(const Edges *edges, const Column *column, bool only_direct) {
    const Trie *trie = &edges->profile->trie;
    uint64_t *own = NEW_ZEROED(uint64_t, trie->count);
    for (size_t node = trie->count; node-- > 1;) {
        NodeId loop = edges->loops[node];
        bool is_passed_on = only_direct ? loop == node : loop != NODE_ROOT;
        own[node] += column->own[node];
        if (is_passed_on) {
            own[trie->nodes[loop].parent] += own[node];
            own[node] = 0;
        }
    }
    return own;
}

Sums edges_sum(const Edges *edges, const Column *column, EdgeView view) {
    const Trie *trie = &edges->profile->trie;
    Sums sums = sums_new(edges->count);
    uint64_t *own = gather_own_costs(edges, column, view != EDGES_AS_CALLERS);
    uint64_t *totals = trie_totals(trie, column->own);
    NodeId *edge_loops =
        view == EDGES_AS_ARROWS ? find_loops(trie, edges->of_node, edges->count) : NULL;
    const NodeId *loops = edge_loops ? edge_loops : edges->loops;
    for (size_t node = 1; node < trie->count; node++) {
        sums.own[edges->of_node[node]] += own[node];
        if (!loops[node] || view == EDGES_AS_CALLEES)
            sums.total[edges->of_node[node]] += totals[node];
        if (loops[node] && view == EDGES_AS_CALLEES)
            sums.total[edges->of_node[loops[node]]] -= totals[node];
    }
    free(edge_loops);
    free(totals);
    free(own);
    return sums;
}
