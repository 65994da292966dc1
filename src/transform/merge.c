#include "transform/merge.h"

#include "transform/transfer.h"

static bool same_unit(const Measure *a, const Measure *b) {
    return strcmp(a->unit, b->unit) == 0 && a->quantity == b->quantity &&
           (a->quantity == QUANTITY_COUNT || a->amount == b->amount);
}

static Numeral describe_unit(const Measure *measure) {
    Numeral text = numeral_of(measure->unit);
    if (measure->quantity == QUANTITY_TIME && measure->amount != 1)
        text = numeral_append(numeral_append(text, " of "), number_duration(measure->amount).text);
    return text;
}

static bool check_units(const Profile *into, const Profile *from, Place place, Log *log) {
    if (into->is_comparison != from->is_comparison)
        return LOG_ERROR(log, place, "stacks with one count and with two cannot be merged");
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        const Measure *earlier = &into->measures[metric];
        const Measure *later = &from->measures[metric];
        if (!earlier->unit != !later->unit)
            return LOG_ERROR(
                log, place,
                "it %s --%s, unlike the files before it; draw them apart, as with --batch",
                later->unit ? "has" : "lacks", metric_id(metric));
        if (earlier->unit && !same_unit(earlier, later))
            return LOG_ERROR(log, place,
                             "its unit for --%s is %s, but that of the files before it is %s; "
                             "draw them apart, as with --batch",
                             metric_id(metric), describe_unit(later).text,
                             describe_unit(earlier).text);
    }
    return true;
}

static bool align_measures(Profile *into, Profile *from) {
    for (Metric metric = 0; metric < METRIC_COUNT; metric++) {
        into->measures[metric].is_estimate |= from->measures[metric].is_estimate;
        if (!profile_set_decimals(into, metric, from->measures[metric].decimals) ||
            !profile_set_decimals(from, metric, into->measures[metric].decimals))
            return false;
    }
    return true;
}

static bool add_stacks(Profile *into, const Profile *from) {
    FrameId *frame_map = transfer_frames(into, from);
    NodeId *node_map = transfer_nodes(into, from, frame_map);
    bool fits = transfer_costs(into, from, node_map);
    transfer_own_fixes(into, from, frame_map);
    free(frame_map);
    free(node_map);
    return fits;
}

bool merge_profiles(Profile *into, Profile *from, const char *path, Log *log) {
    Place place = {path, 0};
    if (!check_units(into, from, place, log))
        return false;
    into->timeline.is_timed &= from->timeline.is_timed;
    if (!align_measures(into, from) || !add_stacks(into, from))
        return LOG_ERROR(log, place, "the merged total is too large for 64 bits");
    transfer_notices(into, from);
    return true;
}
