#include "cli/analysis/trend.h"

#include "cli/analysis/history.h"
#include "cli/files/folder.h"
#include "cli/outputs.h"
#include "transform/metric_choice.h"

#include <sys/stat.h>

bool trend_check_options(const Options *options, Log *log) {
    const char *other = options->base_path      ? "--diff; --growth compares its ends"
                        : options->batch_folder ? "--batch"
                        : options->normalize    ? "--normalize"
                                                : NULL;
    if (!other && options->read.wants_order)
        other = "--flamechart or --to trace, which show the order within one run";
    return !options->trend || !other || LOG_ERROR(log, NOWHERE, "--trend cannot go with %s", other);
}

bool trend_list_runs(Options *options, Log *log) {
    StringList paths = {0};
    bool going = true;
    for (size_t i = 0; going && i < options->files.count; i++) {
        const char *path = options->files.items[i];
        size_t count = paths.count;
        if (folder_exists(path))
            going = folder_find_profiles(path, &paths, &options->storage, log) &&
                    (paths.count > count || folder_explain_emptiness(path, log));
        else
            ARRAY_PUSH(paths, path);
    }
    free(options->files.items);
    options->files = paths;
    return going;
}

static bool is_gap(const History *history, size_t run) {
    return log_failed(&history->records[run].log);
}

static Side side_of(const History *history, size_t run) {
    return (Side){&history->kinds.items[history->records[run].kind],
                  input_name(history->runs->items[run].path)};
}

/* A run that lacks the metric that was asked for is a gap. Folded stacks have any. */
static void find_lacking_runs(History *history, const char *asked) {
    for (size_t run = 0; asked && run < history->runs->count; run++) {
        if (is_gap(history, run) || run == history->shown)
            continue;
        Side side = side_of(history, run);
        MetricChoice unused;
        if (!profile_unnamed_metric(side.profile))
            metric_choose(&unused, &side, 1, asked, &history->records[run].log);
    }
}

/* By one run of each kind. The shown one stands twice, so that even alone it is a comparison. */
static bool choose_metric(Analysis *analysis, History *history, Log *log) {
    const char *asked = history->options->read.metric;
    find_lacking_runs(history, asked);
    ARRAY(Side) sides = {0};
    bool *is_present = NEW_ZEROED(bool, history->kinds.count);
    ARRAY_PUSH(sides, side_of(history, history->shown));
    for (size_t run = 0; run < history->runs->count; run++) {
        if (is_gap(history, run) || is_present[history->records[run].kind])
            continue;
        is_present[history->records[run].kind] = true;
        ARRAY_PUSH(sides, side_of(history, run));
    }
    MetricChoice choice;
    bool succeeded = metric_choose(&choice, sides.items, sides.count, asked, log);
    if (succeeded) {
        analysis->metric_id = arena_copy(&analysis->storage, slice_of(choice.id)).data;
        analysis->metric_doubt = choice.doubt;
    }
    free(is_present);
    free(sides.items);
    return succeeded;
}

static bool check_rereadable(const History *history, Log *log) {
    for (size_t run = 0; run < history->runs->count; run++) {
        const char *path = history->runs->items[run].path;
        struct stat file;
        if (strcmp(path, "-") == 0 || (stat(path, &file) == 0 && !S_ISREG(file.st_mode)))
            return LOG_ERROR(log, ((Place){input_name(path), 0}),
                             "the runs were recorded in different ways, so they must be read "
                             "twice; save this one to a file");
    }
    return true;
}

/* What a pass has to say counts only if it is the last, so `log` gets no warnings until then. */
static bool read_until_alike(Analysis *analysis, History *history, Log *choosing, Log *log) {
    for (;;) {
        history_read(history);
        log_free(choosing);
        if (history->shown == RUN_NONE)
            return LOG_ERROR(log, NOWHERE, "none of the runs can be read");
        if (!choose_metric(analysis, history, choosing))
            return LOG_ERROR(log, NOWHERE, "%s", choosing->error.data);
        if (!history->likeness.is_stale)
            return true;
        if (history->likeness.mixes_folded)
            history->likeness.folded_id = analysis->metric_id;
        if (!check_rereadable(history, log))
            return false;
    }
}

static void pass_on(const Log *from, Log *log) {
    for (size_t i = 0; i < from->warnings.count; i++)
        log_warning(log, NOWHERE, "%s", from->warnings.items[i].data);
}

static void report_runs(const History *history, Log *log) {
    for (size_t run = 0; run < history->runs->count; run++) {
        pass_on(&history->records[run].log, log);
        if (is_gap(history, run))
            log_warning(log, NOWHERE, "%s", history->records[run].log.error.data);
    }
}

/* Metrics stay only if they can be compared, and the shown run has them. */
static bool settle_metrics(Analysis *analysis, const History *history, Log *log) {
    Profile *profile = &analysis->profile;
    Metric *unnamed = profile_unnamed_metric(profile);
    if (unnamed)
        unnamed->id = arena_copy(&profile->storage, slice_of(analysis->metric_id)).data;
    for (size_t i = 0; i < history->likeness.clashes.count; i++) {
        Clash clash = history->likeness.clashes.items[i];
        if (strcmp(clash.metric_id, analysis->metric_id) == 0)
            return LOG_ERROR(log, NOWHERE, "%s", clash.message.data);
        if (profile_metric(profile, clash.metric_id))
            profile_remove_metric(profile, profile_metric(profile, clash.metric_id));
    }
    profile_unpack_run(profile, analysis->run);
    if (analysis->judges_first)
        profile_unpack_run(profile, 0);
    for (size_t i = profile->metrics.count; i--;) {
        Metric *metric = profile->metrics.items[i];
        if (!profile_column(profile, metric->id, analysis->run) ||
            (analysis->base_run != RUN_NONE &&
             !profile_column(profile, metric->id, analysis->base_run)))
            profile_remove_metric(profile, metric);
    }
    return profile_metric(profile, analysis->metric_id) ||
           LOG_ERROR(log, NOWHERE, "the runs have no %s to compare", analysis->metric_id);
}

static bool is_partial(const History *history, size_t run) {
    return !is_gap(history, run) && history->records[run].is_partial && run != history->shown;
}

/* Names the first run with the flaw. No budget passes if the first or the wanted run has it. */
static bool notice_flaw(Profile *profile, const History *history,
                        bool (*has_flaw)(const History *, size_t), const char *what) {
    size_t count = 0;
    size_t first = 0;
    for (size_t run = profile->runs.count; run--;)
        if (has_flaw(history, run))
            count++, first = run;
    if (!count)
        return false;
    const char *name = profile->runs.items[first].data;
    Slice text =
        count == 1 ? arena_format(&profile->storage, "%s: %s.", what, name)
                   : arena_format(&profile->storage, "%s: %s and %zu more.", what, name, count - 1);
    if (has_flaw(history, 0) || has_flaw(history, history->wanted))
        profile_notice_loss(profile, "%s", text.data);
    else
        profile_notice(profile, "%s", text.data);
    return true;
}

static bool choose_runs(Analysis *analysis, const History *history, Log *log) {
    const Options *options = history->options;
    bool has_base = history->shown && !is_gap(history, 0);
    if (options->read.at && history->shown != history->wanted)
        return LOG_ERROR(log, NOWHERE, "--at %s names a run that cannot be read", options->read.at);
    if (options->growth && !has_base)
        return LOG_ERROR(log, NOWHERE, "--growth compares with the first run, which %s",
                         history->shown ? "cannot be read" : "is the one shown");
    analysis->run = history->shown;
    analysis->base_run = options->growth ? 0 : RUN_NONE;
    analysis->judges_first = has_base && (options->growth || options->budgets.count);
    return true;
}

static void take_profile(Analysis *analysis, History *history) {
    Profile *profile = &analysis->profile;
    *profile = history->profile;
    history->profile = (Profile){0};
    profile->runs.count = 0;
    for (size_t run = 0; run < history->runs->count; run++)
        ARRAY_PUSH(profile->runs, arena_copy(&profile->storage, history->runs->items[run].name));
    analysis->has_gaps = notice_flaw(profile, history, is_gap, "Could not be read, and left out");
    notice_flaw(profile, history, is_partial, "Read only in part");
}

bool trend_load(Analysis *analysis, const Sources *sources, const Options *options, Log *log) {
    RunFiles runs = run_files_of(sources);
    History history = {&runs, options, .likeness = likeness_new()};
    Log choosing = {0};
    bool succeeded = run_files_find(&runs, options->read.at, &history.wanted, log);
    if (succeeded) {
        succeeded = read_until_alike(analysis, &history, &choosing, log);
        report_runs(&history, log);
        pass_on(&choosing, log);
    }
    succeeded = succeeded && choose_runs(analysis, &history, log);
    if (succeeded)
        take_profile(analysis, &history);
    succeeded = succeeded && settle_metrics(analysis, &history, log);
    log_free(&choosing);
    history_free(&history);
    free(runs.items);
    return succeeded;
}
