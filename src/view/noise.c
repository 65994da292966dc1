#include "view/noise.h"

#include "view/figures.h"
#include "view/functions.h"

/* Work that changes by less than one part in so many is the same work. */
enum { SAME_WORK = 100 };

static uint64_t change_of(const Subject *comparison) {
    return figure_distance(subject_base_total(comparison), subject_total(comparison));
}

/* A count of n samples varies by the root of n. Two such deviations cover 19 cases in 20. */
static bool is_within_sampling(const Subject *comparison) {
    const Metric *metric = subject_metric(comparison);
    bool counts_samples =
        strcmp(metric->unit, "ticks") == 0 || strcmp(metric->unit, "samples") == 0;
    Wide change = change_of(comparison);
    return counts_samples && !metric->decimals &&
           change * change <=
               4 * ((Wide)subject_total(comparison) + subject_base_total(comparison));
}

static bool does_the_same_work(const Subject *comparison) {
    static const char *const ids[] = {METRIC_ALLOC, METRIC_ENTRIES};
    bool is_known = false;
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        Subject work = subject_in_metric(comparison, ids[i]);
        if (!work.base || !subject_has_cost(&work))
            continue;
        if (change_of(&work) > subject_base_total(&work) / SAME_WORK)
            return false;
        is_known = true;
    }
    return is_known;
}

static bool is_spread(const Subject *comparison) {
    const Profile *profile = comparison->profile;
    uint64_t *before = functions_own(profile, comparison->base);
    uint64_t *after = functions_own(profile, comparison->column);
    size_t frame = 0;
    while (frame < profile->frames.count &&
           figure_distance(before[frame], after[frame]) < change_of(comparison) / 2)
        frame++;
    free(before);
    free(after);
    return frame == profile->frames.count;
}

Noise noise_of(const Subject *comparison) {
    if (!noise_affects(subject_metric(comparison)) || !change_of(comparison))
        return NOISE_NONE;
    if (is_within_sampling(comparison))
        return NOISE_SAMPLING;
    return does_the_same_work(comparison) && is_spread(comparison) ? NOISE_MACHINE : NOISE_NONE;
}
