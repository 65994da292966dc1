#include "cli/analysis/analysis.h"

#include "cli/analysis/censuses.h"
#include "cli/analysis/inputs.h"
#include "cli/analysis/likeness.h"
#include "cli/analysis/trend.h"
#include "cli/outputs.h"
#include "transform/census.h"
#include "transform/diff.h"
#include "transform/heap_finding.h"
#include "transform/merge.h"
#include "transform/metric_choice.h"
#include "transform/prune.h"
#include "transform/run_tracks.h"
#include "transform/trend_finding.h"
#include "transform/wakers.h"

static bool read_base(Profile *base, const char *path, const Options *options, Log *log) {
    ReadOptions reading = options->read;
    if (options->base_instr_map)
        reading.instr_map = options->base_instr_map;
    else if (reading.instr_map)
        log_warning(log, (Place){input_name(path), 0},
                    "named from %s too; if another build wrote it, give that as --base-instr-map",
                    reading.instr_map);
    return inputs_read(base, &path, 1, &reading, log);
}

/* The latest run is shown, and compared with the first if there are several. */
static void choose_runs(Analysis *analysis) {
    analysis->run = (RunId)analysis->profile.runs.count - 1;
    analysis->base_run = analysis->run ? 0 : RUN_NONE;
}

/* Only when they are needed, since a picture may keep few of very many frames. */
static void give_names(Analysis *analysis, const Options *options) {
    if (!analysis->names.items)
        analysis->names = names_new(&analysis->profile.frames, &options->names);
    if (analysis->project && !analysis->names.project)
        project_mark(analysis->project, &analysis->profile.frames, &analysis->names);
}

static void replace_profile(Analysis *analysis, Profile profile) {
    names_free(&analysis->names);
    profile_free(&analysis->profile);
    analysis->profile = profile;
}

static bool choose_metric(Analysis *analysis, Analysis *base, const Sources *sources,
                          const Options *options, Log *log) {
    Side sides[] = {{&analysis->profile, input_name(sources->paths[0])},
                    {&base->profile, sources->base_path ? input_name(sources->base_path) : NULL}};
    MetricChoice choice;
    if (!metric_choose(&choice, sides, sources->base_path ? 2 : 1, censuses_asked_metric(options),
                       log))
        return false;
    analysis->metric_id = base->metric_id =
        arena_copy(&analysis->storage, slice_of(choice.id)).data;
    analysis->metric_doubt = choice.doubt;
    return true;
}

static bool apply_filters(Analysis *analysis, const Options *options, Log *log) {
    if (!filter_is_wanted(&options->filter))
        return true;
    give_names(analysis, options);
    Subject subject = analysis_comparison(analysis);
    Profile filtered;
    if (!filter_profile(&filtered, &subject, &options->filter, log))
        return false;
    replace_profile(analysis, filtered);
    return true;
}

static bool compare(Analysis *analysis, Analysis *base, const char *base_path,
                    const Options *options, Log *log) {
    choose_runs(base);
    Place place = {input_name(base_path), 0};
    const char *id = analysis->metric_id;
    if (!merge_check_heaps(&analysis->profile, &base->profile, place, log) ||
        !censuses_choose(base, options, place, log) ||
        !likeness_match(&analysis->profile, &base->profile, id, options, log) ||
        !likeness_match(&base->profile, &analysis->profile, id, options, log))
        return false;
    give_names(analysis, options);
    give_names(base, options);
    Profile comparison;
    if (!diff_profiles(&comparison, (DiffSide){&analysis->profile, &analysis->names},
                       (DiffSide){&base->profile, &base->names}, id, base_path, log))
        return false;
    replace_profile(analysis, comparison);
    choose_runs(analysis);
    return true;
}

static bool load_sides(Analysis *analysis, const Sources *sources, const Options *options,
                       Log *log) {
    Analysis base = {.profile = profile_new()};
    analysis->profile = profile_new();
    const char *base_path = sources->base_path;
    bool succeeded =
        inputs_read(&analysis->profile, sources->paths, sources->count, &options->read, log) &&
        (!base_path || read_base(&base.profile, base_path, options, log)) &&
        choose_metric(analysis, &base, sources, options, log);
    if (succeeded)
        choose_runs(analysis);
    succeeded =
        succeeded &&
        censuses_choose(analysis, options, (Place){input_name(sources->paths[0]), 0}, log) &&
        (!base_path || compare(analysis, &base, base_path, options, log));
    analysis_free(&base);
    return succeeded;
}

/* Folded stacks have no heading to say it in. A budget weighs the climb itself. */
static void warn_of_later_climb(const Profile *profile, Place place, Log *log) {
    Writer text = {0};
    if (heap_write_later_climb(&text, profile))
        log_warning(log, place, "--growth ends at the peak. %.*s",
                    SLICE_ARGS(writer_contents(&text)));
    writer_free(&text);
}

static bool needs_conclusion(const Analysis *analysis, const Options *options) {
    return options->trend || analysis->profile.heaps.count;
}

/* Gives a heap or a trend its finding and its tracks. It follows the filters, and precedes any
 * pruning, which must see every census and run. */
static bool conclude(Analysis *analysis, const Options *options, Place place, Log *log) {
    Profile *profile = &analysis->profile;
    if (!needs_conclusion(analysis, options))
        return true;
    give_names(analysis, options);
    Subject subject = analysis_subject(analysis);
    size_t room = options->output->draw ? options->read.max_samples : 0;
    if (options->trend)
        trend_describe(profile, &subject);
    else if (!options->normalize)
        heap_describe(profile, &analysis->names, analysis->run, analysis->base_run);
    if (options->growth && !options->trend && !options->budgets.count)
        warn_of_later_climb(profile, place, log);
    if (options->trend && room)
        run_tracks_make(profile, subject_metric(&subject), room);
    if (profile->heaps.count == 1 && room)
        census_make_track(profile, room / 2); /* time samples may need the other half */
    for (size_t i = 0; i < profile->heaps.count; i++)
        if (!spool_check(profile->heaps.items[i].censuses, place, log))
            return false;
    return true;
}

static void limit_functions(Analysis *analysis, const Options *options) {
    size_t most = options->max_functions;
    if (!options->output->draw || analysis->profile.frames.count <= most)
        return;
    replace_profile(analysis, prune_to_functions(&analysis->profile, most));
    profile_notice(&analysis->profile,
                   "The heaviest %s functions are named, and the rest are “(too small to name)”; "
                   "--max-functions raises the limit.",
                   number_grouped(most, 0).text);
}

static void apply_presentation(Analysis *analysis, const Options *options) {
    if (options->picture.palette && strcmp(options->picture.palette, "chain") == 0 &&
        options->output->draw)
        replace_profile(analysis, wakers_mark(&analysis->profile));
    Metric *metric = profile_metric(&analysis->profile, analysis->metric_id);
    metric->factor = options->factor;
    if (options->count_name)
        metric->unit = options->count_name;
    give_names(analysis, options);
}

static void note_totals(Analysis *analysis) {
    const Profile *profile = &analysis->profile;
    for (size_t i = 0; i < profile->columns.count; i++) {
        const Column *column = profile->columns.items[i];
        const char *id = arena_copy(&analysis->storage, slice_of(column->metric->id)).data;
        if (column->run == analysis->run)
            ARRAY_PUSH(analysis->unfiltered_totals, (MetricTotal){id, column->total});
    }
}

uint64_t analysis_unfiltered_total(const Analysis *analysis, const Metric *metric) {
    for (size_t i = 0; i < analysis->unfiltered_totals.count; i++)
        if (metric_is(metric, analysis->unfiltered_totals.items[i].metric_id))
            return analysis->unfiltered_totals.items[i].total;
    return 0;
}

/* A batch's page has a picture of each profile, whatever the output. */
static bool find_project(Analysis *analysis, const Options *options, Log *log) {
    if (!options->project.is_asked_for && !options->output->draw && !options->batch_folder)
        return true;
    analysis->project = project_find(&analysis->profile, &options->project, log);
    if (!analysis->project)
        return false;
    bool relies_on_it = options->project.root || options->project.url || options->project.quotes ||
                        (options->filter.hide_libraries && !options->names.user_modules.count);
    return !relies_on_it || project_explain(analysis->project, &analysis->profile,
                                            options->output->quotes_source, log);
}

/* Unless something needs the user's code sooner, the search for it follows the pruning, which may
 * leave it far fewer frames. */
static bool narrow(Analysis *analysis, const Options *options, Place place, Log *log) {
    bool searches_first = options->project.is_asked_for || filter_is_wanted(&options->filter) ||
                          needs_conclusion(analysis, options);
    if ((searches_first && !find_project(analysis, options, log)) ||
        !apply_filters(analysis, options, log) || !conclude(analysis, options, place, log))
        return false;
    limit_functions(analysis, options);
    return searches_first || find_project(analysis, options, log);
}

bool analysis_load(Analysis *analysis, const Sources *sources, const Options *options, Log *log) {
    *analysis = (Analysis){0};
    Place place = {input_name(sources->paths[0]), 0};
    if (!(options->trend ? trend_load : load_sides)(analysis, sources, options, log))
        return false;
    bool is_comparison = analysis->base_run != RUN_NONE;
    if (is_comparison && !options_check_comparison(options, "stacks with two counts", place, log))
        return false;
    if (!is_comparison && options->normalize)
        return LOG_ERROR(log, place, "--normalize needs --diff BASE, or stacks with two counts");
    names_warn_of_absent_modules(&analysis->profile.frames, &options->names, place, log);
    if (options->normalize)
        diff_normalize(&analysis->profile, analysis->base_run, analysis->run);
    note_totals(analysis);
    if (!narrow(analysis, options, place, log))
        return false;
    apply_presentation(analysis, options);
    return true;
}

void analysis_free(Analysis *analysis) {
    project_free(analysis->project);
    names_free(&analysis->names);
    profile_free(&analysis->profile);
    free(analysis->unfiltered_totals.items);
    arena_free(&analysis->storage);
}
