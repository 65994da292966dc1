#include "transform/scale.h"

#include "base/number.h"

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
            scale_to_total(*column, (*column)->total * factor);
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
void scale_to_total(Column *column, uint64_t total) {
    if (column->total == 0 || column->total == total)
        return;
    uint64_t seen = 0;
    uint64_t given = 0;
    for (size_t node = 0; node < column->node_count; node++) {
        seen += column->own[node];
        uint64_t due = (uint64_t)(((Wide)seen * total + column->total / 2) / column->total);
        column->own[node] = due - given;
        given = due;
    }
    column->total = total;
    column->fixes.count = 0;
}
