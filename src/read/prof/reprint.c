#include "read/prof/reprint.h"

#include "read/prof/rounded.h"
#include "read/prof/summary.h"
#include "view/functions.h"

static const char *const metric_ids[TOTALLED_COSTS] = {METRIC_TIME, METRIC_ALLOC};

static Tenths tenths_of(uint64_t part, uint64_t total) {
    return (Tenths)(total ? ((Wide)part * 1000 + total / 2) / total : 0);
}

/* A row for each node. Only the figures of `cost` are filled in. */
static RoundedRows print_tree(const Trie *trie, const Column *column, RowCost cost) {
    RoundedRows rows = {NEW_ZEROED(RoundedRow, trie->count), trie->count, trie->count};
    uint64_t *totals = trie_totals(trie, column->own);
    for (NodeId node = 0; node < trie->count; node++) {
        rows.items[node] = (RoundedRow){node, trie->nodes[node].parent};
        rows.items[node].individual[cost] = tenths_of(column->own[node], column->total);
        rows.items[node].inherited[cost] = tenths_of(totals[node], column->total);
    }
    free(totals);
    return rows;
}

/* GHC lists the functions that have more than 1% of either cost. */
static SummaryRows print_summary(const Profile *profile) {
    SummaryRow *rows = NEW_ZEROED(SummaryRow, profile->frames.count);
    bool *is_listed = NEW_ZEROED(bool, profile->frames.count);
    for (RowCost cost = 0; cost < TOTALLED_COSTS; cost++) {
        const Column *column = profile_column(profile, metric_ids[cost], 0);
        uint64_t *own = column ? functions_own(profile, column) : NULL;
        for (FrameId frame = 0; own && frame < profile->frames.count; frame++) {
            rows[frame].frame = frame;
            rows[frame].individual[cost] = tenths_of(own[frame], column->total);
            is_listed[frame] |= own[frame] > column->total / 100;
        }
        free(own);
    }
    SummaryRows summary = {rows, 0, profile->frames.count};
    for (FrameId frame = 0; frame < profile->frames.count; frame++)
        if (is_listed[frame])
            rows[summary.count++] = rows[frame];
    free(is_listed);
    return summary;
}

static bool needs_reprint(const Column *column, const Column *other) {
    return column && other && other->is_estimate && !column->is_estimate &&
           !column->metric->decimals && column->total >= ROUNDED_EXACT_BELOW;
}

void prof_reprint(Profile *profile, const Profile *other) {
    SummaryRows summary = {0};
    for (RowCost cost = 0; cost < TOTALLED_COSTS; cost++) {
        Column *column = profile_column(profile, metric_ids[cost], 0);
        if (!needs_reprint(column, profile_column(other, metric_ids[cost], 0)))
            continue;
        if (!summary.items)
            summary = print_summary(profile);
        RoundedRows rows = print_tree(&profile->trie, column, cost);
        uint64_t total = column->total;
        column_clear(column);
        rounded_rows_rebuild(profile, column, &rows, cost, total);
        prof_summary_apply(profile, column, &summary, cost);
        profile_notice_about(
            profile, column->metric,
            "The exact side is rounded in the same way, to compare like with like.");
        free(rows.items);
    }
    free(summary.items);
}
