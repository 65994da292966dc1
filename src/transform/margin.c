#include "transform/margin.h"

/* A row of a `+RTS -p` report is rebuilt to within this share of the total. */
enum { ROUNDING_DIVISOR = 1000 };

/* Stacks whose end is too small to name, or whose start is cut off, could have matched. */
static void add_unnamed_stacks(Column *filtered, const Profile *profile, const Column *column,
                               Selection selection) {
    const Trie *trie = &profile->trie;
    bool *is_unsure = NEW_ZEROED(bool, trie->count);
    for (size_t id = 1; id < trie->count; id++) {
        const Node *node = &trie->nodes[id];
        is_unsure[id] = is_unsure[node->parent] || node->frame == FRAME_TOO_SMALL ||
                        frame_is_cut(&profile->frames.items[node->frame]);
        if (is_unsure[id] && selection.fates[id] == FATE_UNFOCUSED)
            filtered->may_lack += column->own[id];
        if (is_unsure[id] && selection.fates[id] == FATE_KEPT && selection.ignores)
            filtered->may_exceed += column->own[id];
    }
    free(is_unsure);
}

static bool is_on_border(const Trie *trie, Selection selection, size_t node) {
    return selection.fates[node] != selection.fates[trie->nodes[node].parent];
}

/* Every row at which the selection cuts the tree brings its rounding along. */
static void add_rounding(Column *filtered, const Trie *trie, const Column *column,
                         Selection selection) {
    uint64_t *totals = trie_totals(trie, column->own);
    uint64_t rows = 0;
    bool drops_any = false;
    for (size_t node = 1; node < trie->count; node++) {
        rows += is_on_border(trie, selection, node) && totals[node];
        drops_any |= selection.fates[node] != FATE_KEPT;
    }
    free(totals);
    rows = rows < ROUNDING_DIVISOR ? rows + !rows : ROUNDING_DIVISOR;
    uint64_t rounding = drops_any ? rows * (column->total / ROUNDING_DIVISOR) : 0;
    filtered->may_lack += rounding;
    filtered->may_exceed += rounding;
}

/* By frame: whether any stack through it has cost. */
static bool *frames_with_cost(const Profile *profile, const Column *column) {
    bool *has_cost = NEW_ZEROED(bool, profile->frames.count);
    uint64_t *totals = trie_totals(&profile->trie, column->own);
    for (size_t node = 0; node < profile->trie.count; node++)
        has_cost[profile->trie.nodes[node].frame] |= totals[node] > 0;
    free(totals);
    return has_cost;
}

/* A function that was kept and is gone may live on under a new name that is left out: one that the
 * focus misses, or one that is ignored. */
static void add_renaming(Column *filtered, const Subject *subject, Selection selection) {
    const Trie *trie = &subject->profile->trie;
    bool *was_there = frames_with_cost(subject->profile, subject->base);
    bool *is_there = frames_with_cost(subject->profile, subject->column);
    bool *is_new = NEW_ZEROED(bool, trie->count); /* by node: a new function decided its fate */
    bool may_have_become[] = {
        [FATE_KEPT] = false, [FATE_UNFOCUSED] = false, [FATE_IGNORED] = false};
    uint64_t new_cost[COUNT_OF(may_have_become)] = {0};
    for (size_t id = 1; id < trie->count; id++) {
        const Node *node = &trie->nodes[id];
        Fate fate = selection.fates[id];
        bool is_border = is_on_border(trie, selection, id);
        bool is_gone = fate == FATE_KEPT && was_there[node->frame] && !is_there[node->frame];
        may_have_become[FATE_UNFOCUSED] |= is_gone && is_border;
        may_have_become[FATE_IGNORED] |= is_gone;
        bool can_decide = is_border || fate == FATE_UNFOCUSED;
        is_new[id] =
            (!is_border && is_new[node->parent]) || (can_decide && !was_there[node->frame]);
        new_cost[fate] += is_new[id] ? subject->column->own[id] : 0;
    }
    for (Fate fate = FATE_UNFOCUSED; fate <= FATE_IGNORED; fate++)
        filtered->may_lack += may_have_become[fate] ? new_cost[fate] : 0;
    free(was_there);
    free(is_there);
    free(is_new);
}

void margin_measure(Column *filtered, const Subject *subject, bool is_base, Selection selection) {
    const Column *column = is_base ? subject->base : subject->column;
    add_unnamed_stacks(filtered, subject->profile, column, selection);
    if (column->is_estimate)
        add_rounding(filtered, &subject->profile->trie, column, selection);
    if (subject->base && !is_base)
        add_renaming(filtered, subject, selection);
    if (filtered->may_lack > column->total - filtered->total)
        filtered->may_lack = column->total - filtered->total;
    if (filtered->may_exceed > filtered->total)
        filtered->may_exceed = filtered->total;
}
