#include "cli/analysis/likeness.h"

#include "read/prof/reprint.h"
#include "transform/diff.h"
#include "transform/merge.h"

void likeness_free(Likeness *likeness) {
    profile_free(&likeness->like);
    free(likeness->clashes.items);
}

static void level_folded(Likeness *likeness, Profile *run) {
    Metric *own = profile_unnamed_metric(run);
    Metric *known = profile_unnamed_metric(&likeness->like);
    if (likeness->like.metrics.count && !own != !known && !likeness->mixes_folded) {
        likeness->mixes_folded = likeness->is_stale = true;
        if (known)
            profile_remove_metric(&likeness->like, known);
    }
    if (!own || !likeness->mixes_folded)
        return;
    const Metric *meant =
        likeness->folded_id ? profile_metric(&likeness->like, likeness->folded_id) : NULL;
    if (meant)
        diff_adopt_unit(run, own, meant);
    else
        profile_remove_metric(run, own);
}

static void learn(Likeness *likeness, bool *known, bool seen) {
    likeness->is_stale |= seen && !*known;
    *known |= seen;
}

static Slice learn_heap(Profile *like, const Profile *run, const char *path) {
    const Heap *heap = &run->heaps.items[0];
    if (!like->heaps.count)
        ARRAY_PUSH(like->heaps, (Heap){.breakdown = heap->breakdown,
                                       .is_selection = heap->is_selection,
                                       .stamp = heap->stamp});
    Log log = {0};
    Slice clash = merge_check_heaps(like, run, (Place){path, 0}, &log)
                      ? SLICE("")
                      : arena_copy(&like->storage, log.error);
    log_free(&log);
    return clash;
}

/* Gives the reason if the column cannot be compared with the others. */
static Slice learn_column(Likeness *likeness, Profile *run, Column *column, const char *path) {
    Profile *like = &likeness->like;
    Column *model = profile_column(like, column->metric->id, 0);
    if (!model) {
        model = profile_add_column(like, column->metric, 0);
        model->is_estimate = column->is_estimate;
        model->omits_runtime = column->omits_runtime;
    }
    if (!diff_is_comparable(column->metric, model->metric))
        return arena_format(&like->storage, "%s: it counts %s, which cannot be compared with %s",
                            path, column->metric->unit, model->metric->unit);
    learn(likeness, &model->is_estimate, column->is_estimate);
    learn(likeness, &model->omits_runtime, column->omits_runtime);
    likeness->is_stale |= column->metric->decimals > model->metric->decimals;
    if (!diff_align_units(like, run, column))
        return arena_format(&like->storage, "%s: the totals are too large to compare in one unit",
                            path);
    bool is_heap = metric_is(column->metric, METRIC_LIVE) && run->heaps.count;
    return is_heap ? learn_heap(like, run, path) : SLICE("");
}

/* A column of the run that has runtime costs where the other profile has none, or NULL. */
static const Column *column_with_runtime(const Profile *run, const Profile *other,
                                         const char *metric_id) {
    for (size_t i = 0; i < run->columns.count; i++) {
        const Column *column = run->columns.items[i];
        if ((metric_id && !metric_is(column->metric, metric_id)) || column->omits_runtime)
            continue;
        if (profile_column(other, column->metric->id, 0)->omits_runtime)
            return frames_include_runtime(&run->frames) ? column : NULL;
    }
    return NULL;
}

static bool hide_runtime(Profile *run, const Column *column, const Options *options, Log *log) {
    Names names = names_new(&run->frames, &options->names);
    Profile filtered;
    bool succeeded =
        filter_profile(&filtered, &(Subject){run, &names, column},
                       &(FilterOptions){.hide_runtime = true, .is_implied = true}, log);
    names_free(&names);
    if (!succeeded)
        return false;
    profile_free(run);
    *run = filtered;
    profile_notice(run, "Only %s GC and other runtime costs, so they are hidden.",
                   options->trend ? "some runs record" : "one side records");
    return true;
}

bool likeness_match(Profile *run, const Profile *other, const char *metric_id,
                    const Options *options, Log *log) {
    const Column *column = column_with_runtime(run, other, metric_id);
    if (column && !hide_runtime(run, column, options, log))
        return false;
    prof_reprint(run, other);
    return true;
}

bool likeness_level(Likeness *likeness, Profile *run, const char *path, const Options *options,
                    Log *log) {
    level_folded(likeness, run);
    for (size_t i = 0; i < run->columns.count;) {
        Column *column = run->columns.items[i];
        Slice clash = column->total ? learn_column(likeness, run, column, path) : SLICE("");
        if (clash.size) {
            const Metric *known = profile_metric(&likeness->like, column->metric->id);
            ARRAY_PUSH(likeness->clashes, (Clash){known->id, clash});
        }
        if (clash.size || !column->total)
            profile_remove_metric(run, column->metric);
        else
            i++;
    }
    return likeness_match(run, &likeness->like, NULL, options, log);
}
