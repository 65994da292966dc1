#include "read/prof/report.h"

void ghc_add_metrics(Profile *profile) {
    profile_add_metric(profile, METRIC_TIME, (Measure){.unit = "ticks"});
    profile_add_metric(profile, METRIC_ALLOC,
                       (Measure){.unit = "bytes", .quantity = QUANTITY_BYTES, .amount = 1});
    profile_add_metric(profile, METRIC_ENTRIES, (Measure){.unit = "calls"});
}

void ghc_set_tick(Profile *profile, uint64_t nanoseconds) {
    profile->measures[METRIC_TIME].quantity = nanoseconds ? QUANTITY_TIME : QUANTITY_COUNT;
    profile->measures[METRIC_TIME].amount = (double)nanoseconds;
}

bool ghc_add_missing(Reader *reader, NodeId parent, Metric metric, uint64_t cost) {
    return reader_add(reader, reader_synthetic_child(reader, parent, GHC_LABEL_MISSING), metric,
                      cost);
}

static bool is_runtime_node(const Profile *profile, size_t node) {
    return frame_is_runtime(&profile->frames.items[profile->trie.nodes[node].frame]);
}

/* Up to GHC 7.2, `-pa` lists the runtime's cost centres but leaves them out of the totals. */
static void drop_untotalled_runtime(Profile *profile, Metric metric, uint64_t total) {
    Trie *trie = &profile->trie;
    uint64_t runtime = 0;
    for (size_t node = 0; node < trie->count; node++)
        runtime += is_runtime_node(profile, node) ? trie->own[metric][node] : 0;
    if (trie->sum[metric] - runtime != total)
        return;
    for (size_t node = 0; node < trie->count; node++)
        if (is_runtime_node(profile, node))
            trie->own[metric][node] = 0;
    trie->sum[metric] = total;
    profile_notice(profile, "GC and other runtime costs are left out, as in this report's totals.");
}

static bool reconcile_metric(Reader *reader, Metric metric, uint64_t total) {
    Profile *profile = reader->profile;
    if (profile->trie.sum[metric] > total)
        drop_untotalled_runtime(profile, metric, total);
    uint64_t sum = profile->trie.sum[metric];
    if (sum == total)
        return true;
    if (!reader_damage(reader, input_place(reader->input),
                       "the rows add up to %s %s but the header says %s, so %s",
                       number_grouped(sum, 0).text, profile->measures[metric].unit,
                       number_grouped(total, 0).text,
                       sum < total ? "the report is cut short or rows are missing"
                                   : "rows are repeated or altered"))
        return false;
    NodeId main = profile->trie.nodes[NODE_ROOT].newest_child;
    return sum > total || ghc_add_missing(reader, main, metric, total - sum);
}

bool ghc_reconcile(Reader *reader, const uint64_t totals[TOTALLED_METRICS]) {
    return reconcile_metric(reader, METRIC_TIME, totals[METRIC_TIME]) &&
           reconcile_metric(reader, METRIC_ALLOC, totals[METRIC_ALLOC]);
}
