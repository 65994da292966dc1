#include "transform/diff.h"

#include "base/number.h"
#include "transform/match.h"
#include "transform/scale.h"
#include "transform/transfer.h"

enum { RUN_BASE, RUN_AFTER };

void diff_adopt_unit(Profile *profile, Metric *metric, const Metric *other) {
    if (!metric->is_unnamed || other->is_unnamed)
        return;
    unsigned decimals = metric->decimals;
    *metric = *other;
    metric->decimals = decimals;
    metric->amount /= (double)number_power_of_ten(decimals);
    profile_notice(profile, "One side is folded stacks, whose counts are taken as %s.",
                   other->unit);
}

bool diff_is_comparable(const Metric *metric, const Metric *other) {
    return other && strcmp(metric->unit, other->unit) == 0 && metric->quantity == other->quantity;
}

static void keep_shared_metrics(Profile *profile, const Profile *other) {
    for (size_t i = profile->metrics.count; i--;) {
        Metric *metric = profile->metrics.items[i];
        if (!diff_is_comparable(metric, profile_metric(other, metric->id)))
            profile_remove_metric(profile, metric);
    }
}

bool diff_align_units(Profile *after, Profile *base, Column *base_column) {
    Metric *from = base_column->metric;
    Metric *to = profile_metric(after, from->id);
    if (!scale_to_decimals(after, to, from->decimals) ||
        !scale_to_decimals(base, from, to->decimals))
        return false;
    if (from->quantity == QUANTITY_COUNT || from->amount == to->amount)
        return true;
    double total = (double)base_column->total * from->amount / to->amount + 0.5;
    if (total >= (double)MAX_COST)
        return false;
    scale_to_total(base, base_column, (uint64_t)total);
    return true;
}

static void attribute_to_base(Profile *profile, size_t first_notice) {
    for (size_t i = first_notice; i < profile->notices.count; i++) {
        Slice *text = &profile->notices.items[i].text;
        *text = arena_format(&profile->storage, "Earlier profile: %s", text->data);
    }
}

static Profile pair_sides(DiffSide after, DiffSide base, bool by_name) {
    Profile result = profile_new();
    Matcher matcher = {.paired = &result.frames};
    const DiffSide sides[] = {[RUN_BASE] = base, [RUN_AFTER] = after};
    for (RunId run = COUNT_OF(sides); run--;) {
        const Profile *profile = sides[run].profile;
        FrameId *frames = match_frames(&matcher, profile, by_name ? sides[run].names : NULL);
        size_t notice_count = result.notices.count;
        transfer_stacks(&result, profile, frames, run);
        if (run == RUN_BASE)
            attribute_to_base(&result, notice_count);
        free(frames);
    }
    matcher_free(&matcher);
    profile_drop_findings(&result);
    return result;
}

bool diff_profiles(Profile *result, DiffSide after, DiffSide base, const char *metric_id,
                   const char *base_path, Log *log) {
    Place place = {base_path, 0};
    if (after.profile->runs.count > 1 || base.profile->runs.count > 1)
        return LOG_ERROR(log, place, "--diff takes plain profiles, not stacks with two counts");
    Metric *later = profile_metric(after.profile, metric_id);
    Metric *earlier = profile_metric(base.profile, metric_id);
    bool has_one_folded_side = later->is_unnamed != earlier->is_unnamed;
    diff_adopt_unit(after.profile, later, earlier);
    diff_adopt_unit(base.profile, earlier, later);
    if (!diff_is_comparable(later, earlier))
        return LOG_ERROR(log, place, "it counts %s, which cannot be compared with %s",
                         earlier->unit, later->unit);

    keep_shared_metrics(after.profile, base.profile);
    keep_shared_metrics(base.profile, after.profile);
    for (size_t i = 0; i < base.profile->columns.count; i++)
        if (!diff_align_units(after.profile, base.profile, base.profile->columns.items[i]))
            return LOG_ERROR(log, place, "the totals are too large to compare in one unit");
    *result = pair_sides(after, base, has_one_folded_side);
    return true;
}

void diff_normalize(Profile *profile, RunId base, RunId after) {
    for (size_t i = 0; i < profile->columns.count; i++) {
        Column *column = profile->columns.items[i];
        const Column *later = profile_column(profile, column->metric->id, after);
        if (column->run == base && later && later->total)
            scale_to_total(profile, column, later->total);
    }
    profile_notice(profile, "The earlier profile is scaled to the same total.");
}
