#include "cli/analysis.h"

#include "cli/outputs.h"
#include "read/formats.h"
#include "transform/diff.h"
#include "transform/merge.h"
#include "transform/wakers.h"

static bool read_and_merge(Profile *profile, const char *const *paths, size_t count,
                           const ReadOptions *options, Log *log) {
    *profile = profile_new();
    bool going = read_profile(profile, paths[0], options, log);
    for (size_t i = 1; going && i < count; i++) {
        Profile next = profile_new();
        going = read_profile(&next, paths[i], options, log) &&
                merge_profiles(profile, &next, paths[i], log);
        profile_free(&next);
    }
    if (count > 1)
        profile_notice(profile, "Merged from %zu files.", count);
    return going;
}

static bool explain_missing_metric(const Profile *profile, Metric metric, const char *path,
                                   Log *log) {
    const char *advice = profile->advice[metric];
    return LOG_ERROR(log, ((Place){input_name(path), 0}), "there is nothing to show for --%s%s%s",
                     metric_id(metric), advice ? ": " : "", advice ? advice : "");
}

static bool is_folded(const Profile *profile) {
    return profile->measures[METRIC_TIME].is_unnamed;
}

/* In a comparison, folded stacks stand for whichever metric the other side gives. */
static Metric metric_of_side(const Profile *side, Metric metric) {
    return is_folded(side) ? METRIC_TIME : metric;
}

/* `base` is NULL unless comparing. */
static Metric first_metric_with_cost(const Profile *profile, const Profile *base) {
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (profile_has_cost(profile, metric) &&
            (!base || profile_has_cost(base, metric_of_side(base, metric))))
            return metric;
    return METRIC_TIME;
}

static bool set_metric(Analysis *side, Metric metric, const char *path, Log *log) {
    side->metric = metric;
    return profile_has_cost(&side->profile, metric) ||
           explain_missing_metric(&side->profile, metric, path, log);
}

/* `base` is NULL unless comparing. */
static bool choose_metric(Analysis *analysis, Analysis *base, const Sources *sources, Metric wanted,
                          Log *log) {
    const Profile *profile = &analysis->profile;
    Metric metric = wanted == METRIC_DEFAULT
                        ? first_metric_with_cost(profile, base ? &base->profile : NULL)
                        : wanted;
    analysis->has_one_folded_side = base && is_folded(profile) != is_folded(&base->profile);
    Metric shown = analysis->has_one_folded_side ? metric_of_side(profile, metric) : metric;
    if (!set_metric(analysis, shown, sources->paths[0], log))
        return false;
    if (base && !set_metric(base, metric_of_side(&base->profile, metric), sources->base_path, log))
        return false;
    if (wanted == METRIC_DEFAULT && metric != METRIC_TIME) {
        bool base_lacks_time = base && profile_has_cost(profile, METRIC_TIME);
        log_warning(
            log, (Place){input_name(base_lacks_time ? sources->base_path : sources->paths[0]), 0},
            "it records no time, so this shows --%s", metric_id(metric));
    }
    return true;
}

static void give_names(Analysis *analysis, const Options *options) {
    names_free(&analysis->names);
    analysis->names = names_new(&analysis->profile.frames, &options->names);
}

static bool apply_filters(Analysis *analysis, const FilterOptions *filters, const Options *options,
                          Log *log) {
    if (!filter_is_wanted(filters))
        return true;
    give_names(analysis, options);
    Subject subject = analysis_subject(analysis);
    Profile filtered;
    if (!filter_profile(&filtered, &subject, filters, log))
        return false;
    profile_free(&analysis->profile);
    analysis->profile = filtered;
    return true;
}

/* Otherwise the kind of recording would pass for a change in the program. */
static bool level_runtime(Analysis *side, const Profile *other, const Options *options, Log *log) {
    if (!other->omits_runtime || !frames_include_runtime(&side->profile.frames))
        return true;
    profile_notice(&side->profile,
                   "Only one side records GC and other runtime costs, so they are hidden.");
    return apply_filters(side, &(FilterOptions){.hide_runtime = true}, options, log);
}

static bool compare(Analysis *analysis, Analysis *base, const char *base_path,
                    const Options *options, Log *log) {
    if (!level_runtime(analysis, &base->profile, options, log) ||
        !level_runtime(base, &analysis->profile, options, log))
        return false;
    give_names(analysis, options);
    give_names(base, options);
    Subject after = analysis_subject(analysis);
    Subject before = analysis_subject(base);
    Profile comparison;
    if (!diff_profiles(&comparison, &after, &before, base_path, log))
        return false;
    profile_free(&analysis->profile);
    analysis->profile = comparison;
    return true;
}

static bool check_comparison(const Profile *profile, const Sources *sources, const Options *options,
                             Log *log) {
    Place place = {input_name(sources->paths[0]), 0};
    if (profile->is_comparison && options->read.wants_order)
        return LOG_ERROR(log, place,
                         "stacks with two counts have no order to draw as a chart or trace");
    if (profile->is_comparison && options->output->refuses_comparison)
        return LOG_ERROR(log, place,
                         "--to %s cannot show stacks with two counts; try flat, graph or stacks",
                         options->output->name);
    if (!profile->is_comparison && options->normalize)
        return LOG_ERROR(log, place, "--normalize needs --diff BASE, or stacks with two counts");
    return true;
}

static Whole whole_of(const Trie *trie, Column column) {
    Whole whole = {.total = trie->sum[column]};
    for (size_t node = 0; trie->own[column] && node < trie->count; node++)
        if (trie->nodes[node].frame == FRAME_TOO_SMALL)
            whole.unnamed += trie->own[column][node];
    return whole;
}

static void apply_presentation(Analysis *analysis, const Options *options) {
    if (options->picture.palette && strcmp(options->picture.palette, "chain") == 0 &&
        options->output->draw)
        wakers_mark(&analysis->profile);
    Measure *measure = &analysis->profile.measures[analysis->metric];
    measure->factor = options->factor;
    if (options->count_name)
        measure->unit = options->count_name;
    give_names(analysis, options);
}

static bool read_base(Profile *base, const char *path, const Options *options, Log *log) {
    ReadOptions reading = options->read;
    if (options->base_instr_map)
        reading.instr_map = options->base_instr_map;
    else if (reading.instr_map)
        log_warning(log, (Place){input_name(path), 0},
                    "named from %s too; if another build wrote it, give that as --base-instr-map",
                    reading.instr_map);
    return read_and_merge(base, &path, 1, &reading, log);
}

bool analysis_load(Analysis *analysis, const Sources *sources, const Options *options, Log *log) {
    *analysis = (Analysis){0};
    Analysis base = {0};
    const char *base_path = sources->base_path;
    bool succeeded =
        read_and_merge(&analysis->profile, sources->paths, sources->count, &options->read, log) &&
        (!base_path || read_base(&base.profile, base_path, options, log)) &&
        choose_metric(analysis, base_path ? &base : NULL, sources, options->read.metric, log) &&
        (!base_path || compare(analysis, &base, base_path, options, log)) &&
        check_comparison(&analysis->profile, sources, options, log);
    analysis_free(&base);
    if (!succeeded)
        return false;
    names_warn_of_absent_modules(&analysis->profile.frames, &options->names,
                                 (Place){input_name(sources->paths[0]), 0}, log);
    if (options->normalize)
        diff_normalize(&analysis->profile);
    if (options->budget != NO_BUDGET) {
        analysis->before = whole_of(&analysis->profile.trie, base_column(analysis->metric));
        analysis->after = whole_of(&analysis->profile.trie, analysis->metric);
    }
    if (!apply_filters(analysis, &options->filter, options, log))
        return false;
    apply_presentation(analysis, options);
    return true;
}

void analysis_free(Analysis *analysis) {
    names_free(&analysis->names);
    profile_free(&analysis->profile);
}
