#include "transform/scale.h"

#include "base/number.h"
#include "view/functions.h"

bool scale_to_decimals(Profile *profile, Metric *metric, unsigned decimals) {
    if (decimals <= metric->decimals)
        return true;
    uint64_t factor = number_power_of_ten(decimals - metric->decimals);
    Column **end = ARRAY_END(profile->columns);
    for (Column **column = profile->columns.items; column < end; column++)
        if ((*column)->metric == metric && (*column)->total > MAX_COST / factor)
            return false;
    for (Column **column = profile->columns.items; column < end; column++)
        if ((*column)->metric == metric)
            scale_to_total(profile, *column, (*column)->total * factor);
    for (size_t i = 0; i < profile->tracks.count; i++) {
        Track *track = &profile->tracks.items[i];
        for (size_t sample = 0; track->metric == metric && sample < track->samples.count; sample++)
            track->samples.items[sample].cost *= factor;
    }
    metric->decimals = decimals;
    metric->amount /= (double)factor;
    return true;
}

/* Rounds the running sum and not each cost, so that no error builds up. */
static void scale_costs(uint64_t *costs, size_t count, uint64_t sum, uint64_t new_sum) {
    uint64_t seen = 0;
    uint64_t given = 0;
    for (size_t i = 0; i < count; i++) {
        seen += costs[i];
        uint64_t due = (uint64_t)(((Wide)seen * new_sum + sum / 2) / sum);
        costs[i] = due - given;
        given = due;
    }
}

/* Gives the column the fixes that make its functions' own costs those in `wanted`. */
static void refit_fixes(const Profile *profile, Column *column, const uint64_t *wanted) {
    column->fixes.count = 0;
    uint64_t *own = functions_own(profile, column);
    for (FrameId frame = 0; frame < profile->frames.count; frame++)
        if (wanted[frame] != own[frame])
            ARRAY_PUSH(column->fixes, (OwnFix){frame, (int64_t)(wanted[frame] - own[frame])});
    free(own);
}

void scale_to_total(const Profile *profile, Column *column, uint64_t total) {
    if (column->total == 0 || column->total == total)
        return;
    uint64_t *fixed = column->fixes.count ? functions_own(profile, column) : NULL;
    scale_costs(column->own, column->node_count, column->total, total);
    if (fixed) {
        scale_costs(fixed, profile->frames.count, column->total, total);
        refit_fixes(profile, column, fixed);
    }
    column->total = total;
    free(fixed);
}
