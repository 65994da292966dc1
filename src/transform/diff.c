#include "transform/diff.h"

#include "transform/match.h"
#include "transform/transfer.h"

enum { SIDE_AFTER, SIDE_BASE, SIDE_COUNT };

static bool comparable(const Measure *after, const Measure *base) {
    if (!after->unit || !base->unit)
        return false;
    return after->is_unnamed || base->is_unnamed ||
           (strcmp(after->unit, base->unit) == 0 && after->quantity == base->quantity);
}

/* The side's metric that stands for `metric` in the comparison, or METRIC_COUNT. */
static Metric source_metric(const Subject *side, const Subject *after, Metric metric) {
    if (metric == after->metric)
        return side->metric;
    return side->profile->measures[metric].is_unnamed ? METRIC_COUNT : metric;
}

static void drop_own_fixes(Profile *profile, Metric metric) {
    size_t kept = 0;
    for (size_t i = 0; i < profile->own_fixes.count; i++)
        if (column_metric(profile->own_fixes.items[i].column) != metric)
            profile->own_fixes.items[kept++] = profile->own_fixes.items[i];
    profile->own_fixes.count = kept;
}

/* Rounds the running sum and not each cost, so that the column adds up to exactly `target`. */
static void scale_column(Profile *profile, Column column, uint64_t target) {
    Trie *trie = &profile->trie;
    uint64_t sum = trie->sum[column];
    if (sum == 0 || sum == target)
        return;
    uint64_t seen = 0;
    uint64_t given = 0;
    for (size_t node = 0; node < trie->count; node++) {
        seen += trie->own[column][node];
        uint64_t due = (uint64_t)(((Wide)seen * target + sum / 2) / sum);
        trie->own[column][node] = due - given;
        given = due;
    }
    trie->sum[column] = target;
    drop_own_fixes(profile, column_metric(column));
}

/* What one stored count is worth, in terms that both measures share. */
static long double worth(const Measure *measure, const Measure *other) {
    bool both_physical = measure->quantity != QUANTITY_COUNT && other->quantity != QUANTITY_COUNT;
    return both_physical ? measure->amount : 1.0L / number_power_of_ten(measure->decimals);
}

/* Restates a column, counted in `from`, in the unit of the comparison. */
static bool convert_column(Profile *result, Column column, const Measure *from) {
    const Measure *to = &result->measures[column_metric(column)];
    long double ratio = worth(from, to) / worth(to, from);
    if (ratio == 1)
        return true;
    long double target = (long double)result->trie.sum[column] * ratio + 0.5L;
    if (target > (long double)MAX_COST)
        return false;
    scale_column(result, column, (uint64_t)target);
    return true;
}

static void add_shared_metrics(Profile *result, const Subject *after, const Subject *base) {
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        Metric base_metric = source_metric(base, after, metric);
        bool is_taken = metric != after->metric && subject_measure(base)->is_unnamed;
        if (base_metric == METRIC_COUNT || is_taken)
            continue;
        const Measure *earlier = &base->profile->measures[base_metric];
        if (!comparable(&after->profile->measures[metric], earlier))
            continue;
        profile_add_metric(result, metric, after->profile->measures[metric]);
        profile_set_decimals(result, metric, earlier->decimals);
        result->measures[metric].is_estimate |= earlier->is_estimate;
    }
}

static void add_column(Profile *result, Column column, const Profile *from, Metric metric,
                       const FrameId *frame_map, const NodeId *node_map) {
    for (size_t node = 0; node < from->trie.count; node++)
        trie_add(&result->trie, node_map[node], column, from->trie.own[metric][node]);
    for (size_t i = 0; i < from->own_fixes.count; i++) {
        OwnFix fix = from->own_fixes.items[i];
        if (fix.column == metric)
            ARRAY_PUSH(result->own_fixes, (OwnFix){frame_map[fix.frame], column, fix.amount});
    }
}

static bool add_side(Profile *result, const Subject *const sides[SIDE_COUNT], int side,
                     const FrameId *frame_map) {
    const Profile *from = sides[side]->profile;
    NodeId *node_map = transfer_nodes(result, from, frame_map);
    bool fits = true;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        if (!result->measures[metric].unit)
            continue;
        Metric source = source_metric(sides[side], sides[SIDE_AFTER], metric);
        Column column = side == SIDE_BASE ? base_column(metric) : metric;
        add_column(result, column, from, source, frame_map, node_map);
        fits &= convert_column(result, column, &from->measures[source]);
    }
    free(node_map);
    return fits;
}

static Profile start_comparison(const Subject *after, const Subject *base) {
    Profile result = profile_new();
    profile_add_base(&result);
    add_shared_metrics(&result, after, base);
    result.program = arena_copy(&result.storage, after->profile->program);
    transfer_notices(&result, after->profile);
    transfer_notices(&result, base->profile);
    if (subject_measure(after)->is_unnamed != subject_measure(base)->is_unnamed)
        profile_notice(&result, "One side is folded stacks, whose counts are taken as %s.",
                       subject_measure(subject_measure(base)->is_unnamed ? after : base)->unit);
    return result;
}

bool diff_profiles(Profile *result, const Subject *after, const Subject *base,
                   const char *base_path, Log *log) {
    Place place = {base_path, 0};
    if (after->profile->is_comparison || base->profile->is_comparison)
        return LOG_ERROR(log, place, "--diff takes plain profiles, not stacks with two counts");
    if (!comparable(subject_measure(after), subject_measure(base)))
        return LOG_ERROR(log, place, "it counts %s, which cannot be compared with %s",
                         subject_measure(base)->unit, subject_measure(after)->unit);

    *result = start_comparison(after, base);
    const Subject *const sides[SIDE_COUNT] = {after, base};
    Matcher matcher = {.paired = &result->frames};
    bool by_name = subject_measure(after)->is_unnamed != subject_measure(base)->is_unnamed;
    bool fits = true;
    for (int side = 0; side < SIDE_COUNT; side++) {
        FrameId *frame_map = match_frames(&matcher, &sides[side]->profile->frames,
                                          by_name ? sides[side]->names : NULL);
        fits &= add_side(result, sides, side, frame_map);
        free(frame_map);
    }
    matcher_free(&matcher);
    if (!fits)
        profile_free(result);
    return fits || LOG_ERROR(log, place, "the totals are too large to compare in one unit");
}

void diff_normalize(Profile *comparison) {
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (comparison->trie.sum[metric])
            scale_column(comparison, base_column(metric), comparison->trie.sum[metric]);
    profile_notice(comparison, "The earlier profile is scaled to the same total.");
}
