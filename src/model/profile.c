#include "model/profile.h"

Profile profile_new(void) {
    Profile profile = {.trie = trie_new(), .program = SLICE("")};
    frames_synthetic(&profile.frames, "all");
    frames_synthetic(&profile.frames, "(too small to name)");
    return profile;
}

void profile_free(Profile *profile) {
    frames_free(&profile->frames);
    trie_free(&profile->trie);
    timeline_free(&profile->timeline);
    free(profile->own_fixes.items);
    free(profile->notices.items);
    arena_free(&profile->storage);
    *profile = (Profile){0};
}

void profile_add_metric(Profile *profile, Metric metric, Measure measure) {
    measure.unit = arena_copy(&profile->storage, slice_of(measure.unit)).data;
    profile->measures[metric] = measure;
    trie_use_column(&profile->trie, metric);
    if (profile->is_comparison)
        trie_use_column(&profile->trie, base_column(metric));
}

void profile_add_base(Profile *profile) {
    profile->is_comparison = true;
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (profile->measures[metric].unit)
            trie_use_column(&profile->trie, base_column(metric));
}

bool profile_has_cost(const Profile *profile, Metric metric) {
    return profile->trie.sum[metric] || profile->trie.sum[base_column(metric)];
}

static void multiply_column(Trie *trie, Column column, uint64_t factor) {
    for (size_t node = 0; trie->own[column] && node < trie->count; node++)
        trie->own[column][node] *= factor;
    trie->sum[column] *= factor;
}

static void multiply_stretches(Timeline *timeline, uint64_t factor) {
    for (size_t lane = 0; lane < timeline->lanes.count; lane++)
        for (size_t i = 0; i < timeline->lanes.items[lane].stretches.count; i++)
            timeline->lanes.items[lane].stretches.items[i].cost *= factor;
}

bool profile_set_decimals(Profile *profile, Metric metric, unsigned decimals) {
    Measure *measure = &profile->measures[metric];
    if (decimals <= measure->decimals)
        return true;
    uint64_t factor = number_power_of_ten(decimals - measure->decimals);
    const uint64_t *sums = profile->trie.sum;
    if (sums[metric] > MAX_COST / factor || sums[base_column(metric)] > MAX_COST / factor)
        return false;
    multiply_column(&profile->trie, metric, factor);
    multiply_column(&profile->trie, base_column(metric), factor);
    if (profile->timeline.metric == metric)
        multiply_stretches(&profile->timeline, factor);
    measure->decimals = decimals;
    measure->amount /= (double)factor;
    return true;
}

static void add_notice(Profile *profile, Slice notice) {
    for (size_t i = 0; i < profile->notices.count; i++)
        if (slice_equals(profile->notices.items[i], notice))
            return;
    ARRAY_PUSH(profile->notices, notice);
}

void profile_notice(Profile *profile, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    add_notice(profile, arena_vformat(&profile->storage, format, arguments));
    va_end(arguments);
}

void profile_notice_loss(Profile *profile, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Slice notice = arena_vformat(&profile->storage, format, arguments);
    va_end(arguments);
    add_notice(profile, notice);
    if (!profile->loss)
        profile->loss = notice.data;
}
