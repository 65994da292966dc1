#include "cli/analysis.h"

#include "cli/outputs.h"
#include "model/diff.h"
#include "model/merge.h"
#include "model/wakers.h"
#include "read/formats.h"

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

/* As a base, folded stacks stand for whichever metric is compared. */
static Metric metric_of_base(const Profile *base, Metric metric) {
    return base->measures[METRIC_TIME].is_unnamed ? METRIC_TIME : metric;
}

/* `base` is NULL unless comparing. */
static Metric first_metric_with_cost(const Profile *profile, const Profile *base) {
    for (Metric metric = 0; metric < METRIC_COUNT; metric++)
        if (profile_has_cost(profile, metric) &&
            (!base || profile_has_cost(base, metric_of_base(base, metric))))
            return metric;
    return METRIC_TIME;
}

static bool choose_metric(Analysis *analysis, const Profile *base, const Sources *sources,
                          Metric wanted, Log *log) {
    Metric metric =
        wanted == METRIC_DEFAULT ? first_metric_with_cost(&analysis->profile, base) : wanted;
    analysis->metric = metric;
    if (!profile_has_cost(&analysis->profile, metric))
        return explain_missing_metric(&analysis->profile, metric, sources->paths[0], log);
    if (base && !profile_has_cost(base, metric_of_base(base, metric)))
        return explain_missing_metric(base, metric_of_base(base, metric), sources->base_path, log);
    if (wanted == METRIC_DEFAULT && metric != METRIC_TIME) {
        bool base_lacks_time = base && profile_has_cost(&analysis->profile, METRIC_TIME);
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

static bool compare(Analysis *analysis, Analysis *base, const char *base_path,
                    const Options *options, Log *log) {
    base->metric = metric_of_base(&base->profile, analysis->metric);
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

static bool apply_filters(Analysis *analysis, const Options *options, Log *log) {
    Subject subject = analysis_subject(analysis);
    analysis->unfiltered_total = subject_total(&subject);
    if (!filter_is_wanted(&options->filter))
        return true;
    give_names(analysis, options);
    Profile filtered;
    if (!filter_profile(&filtered, &subject, &options->filter, log))
        return false;
    profile_free(&analysis->profile);
    analysis->profile = filtered;
    return true;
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

bool analysis_load(Analysis *analysis, const Sources *sources, const Options *options, Log *log) {
    *analysis = (Analysis){0};
    Analysis base = {0};
    const char *base_path = sources->base_path;
    bool succeeded =
        read_and_merge(&analysis->profile, sources->paths, sources->count, &options->read, log) &&
        (!base_path || read_and_merge(&base.profile, &base_path, 1, &options->read, log)) &&
        choose_metric(analysis, base_path ? &base.profile : NULL, sources, options->read.metric,
                      log) &&
        (!base_path || compare(analysis, &base, base_path, options, log)) &&
        check_comparison(&analysis->profile, sources, options, log);
    analysis_free(&base);
    if (!succeeded)
        return false;
    if (options->normalize)
        diff_normalize(&analysis->profile);
    if (!apply_filters(analysis, options, log))
        return false;
    apply_presentation(analysis, options);
    return true;
}

void analysis_free(Analysis *analysis) {
    names_free(&analysis->names);
    profile_free(&analysis->profile);
}
