#include "read/prof/report.h"

#include "read/metrics.h"

const Advice ghc_report_advice[] = {
    {METRIC_TIME, "the run has no ticks; run for longer, or tick faster with `+RTS -V0.0001`"},
    {METRIC_ALLOC, "the report's total is 0 bytes"},
    {METRIC_ENTRIES, "compile with `-fprof-auto` and without `-fno-prof-count-entries`"},
    {METRIC_LIVE, "run with `+RTS -P -hc`, and give the .hp file too"},
    {NULL, NULL},
};

void ghc_add_columns(Profile *profile) {
    profile_add_column(profile, &metric_ticks, 0);
    profile_add_column(profile, &metric_alloc, 0);
    profile_add_column(profile, &metric_entries, 0);
}

static bool is_runtime_node(const Profile *profile, size_t node) {
    return frame_is_runtime(&profile->frames.items[profile->trie.nodes[node].frame]);
}

/* Up to GHC 7.2, `-pa` lists the runtime's cost centres but leaves them out of the totals. */
static void drop_untotalled_runtime(Profile *profile, Column *column, uint64_t total) {
    uint64_t runtime = 0;
    for (size_t node = 0; node < profile->trie.count; node++)
        runtime += is_runtime_node(profile, node) ? column->own[node] : 0;
    if (column->total - runtime != total)
        return;
    for (size_t node = 0; node < profile->trie.count; node++)
        if (is_runtime_node(profile, node))
            column->own[node] = 0;
    column->total = total;
    profile_notice(profile, "GC and other runtime costs are left out, as in this report's totals.");
}

static bool reconcile_column(Reader *reader, Column *column, uint64_t total) {
    Profile *profile = reader->profile;
    profile_finish(profile);
    if (column->total > total)
        drop_untotalled_runtime(profile, column, total);
    uint64_t sum = column->total;
    if (sum == total)
        return true;
    if (!reader_damage(reader, input_place(reader->input),
                       "the rows add up to %s %s but the header says %s, so %s",
                       number_grouped(sum, 0).text, column->metric->unit,
                       number_grouped(total, 0).text,
                       sum < total ? "the report is cut short or rows are missing"
                                   : "rows are repeated or altered"))
        return false;
    NodeId main = profile->trie.nodes[NODE_ROOT].newest_child;
    return sum > total || reader_add(reader, column, ghc_missing_child(profile, main), total - sum);
}

bool ghc_reconcile(Reader *reader, const uint64_t totals[TOTALLED_COSTS]) {
    for (RowCost cost = 0; cost < TOTALLED_COSTS; cost++)
        if (!reconcile_column(reader, ghc_column(reader->profile, cost), totals[cost]))
            return false;
    return true;
}
