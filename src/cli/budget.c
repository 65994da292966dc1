#include "cli/budget.h"

#include "io/input.h"
#include "view/figures.h"
#include "view/functions.h"

enum { MOST_NAMED = 5 };

/* In integers, so that growth of exactly the budget is within it. */
static bool exceeds(uint64_t before, uint64_t after, double percent) {
    const uint64_t parts = 1000000000; /* of one percent */
    uint64_t allowed = (uint64_t)(percent * (double)parts + 0.5);
    return after > before && (Wide)(after - before) * 100 * parts > (Wide)before * allowed;
}

static bool is_too_close_to_call(const Subject *subject, double percent) {
    const Column *before = subject->base;
    const Column *after = subject->column;
    return exceeds(before->total - before->may_exceed, after->total + after->may_lack, percent) !=
           exceeds(before->total + before->may_lack, after->total - after->may_exceed, percent);
}

/* Why no verdict could be trusted, or NULL. */
static const char *find_obstacle(const Analysis *analysis, const Options *options, Arena *storage) {
    Subject subject = analysis_subject(analysis);
    if (!subject.base)
        return "there is nothing to compare with; give --diff BASE, or stacks with two counts";
    if (analysis->profile.loss)
        return arena_format(storage, "it needs two whole profiles. %s", analysis->profile.loss)
            .data;
    if (analysis->metric_doubt)
        return analysis->metric_doubt;
    if (!subject_base_total(&subject))
        return filter_is_wanted(&options->filter) ? "the filters leave no cost in the base"
                                                  : "the base has no cost";
    if (!subject_total(&subject))
        return analysis->unfiltered_total
                   ? "the filters leave no cost in the later profile; if a function was renamed, "
                     "match both of its names"
                   : "the later profile has no cost";
    if (options->normalize &&
        !exceeds(subject_base_total(&subject), analysis->unfiltered_total, options->budget))
        return "--normalize makes the totals equal, so this budget could never be exceeded; drop "
               "it, or --focus on a part whose share is to be judged";
    if (!is_too_close_to_call(&subject, options->budget))
        return NULL;
    return subject_is_estimate(&subject)
               ? "the rounded percentages of `+RTS -p` are too coarse for this part of the "
                 "profile; record with +RTS -P"
               : "too much cost may belong on either side of the filters, in stacks that were cut "
                 "short or in functions that may have been renamed; match both names of those";
}

static void log_growth(Log *log, const Subject *subject, const char *name, uint64_t before,
                       uint64_t after) {
    log_warning(
        log, NOWHERE, "  %s: %s (%s), from %s to %s", name,
        figure_of_change(subject, before, after).text, figure_relative_change(before, after).text,
        figure_of_cost(subject->base, before).text, figure_of_cost(subject->column, after).text);
}

static void name_what_grew(const Subject *subject, Log *log) {
    Functions functions = functions_sum(subject);
    FrameList ranked = functions_rank(&functions, subject, RANK_BY_CHANGE);
    const uint64_t *after = functions.cost.own;
    const uint64_t *before = functions.base_cost.own;
    for (size_t i = 0, named = 0; i < ranked.count && named < MOST_NAMED; i++) {
        FrameId frame = ranked.items[i];
        if (after[frame] <= before[frame])
            continue;
        log_growth(log, subject, subject->names->items[frame].shown.data, before[frame],
                   after[frame]);
        named++;
    }
    free(ranked.items);
    functions_free(&functions);
}

ExitStatus budget_judge(const Analysis *analysis, const Options *options, const char *path,
                        Log *log) {
    if (options->budget == NO_BUDGET)
        return STATUS_DONE;
    Place place = {input_name(path), 0};
    const char *obstacle = find_obstacle(analysis, options, &log->storage);
    if (obstacle) {
        log_record_error(log, place, "--fail-above cannot be judged: %s", obstacle);
        return STATUS_FAILED;
    }
    Subject subject = analysis_subject(analysis);
    uint64_t before = subject_base_total(&subject);
    uint64_t after = subject_total(&subject);
    if (!exceeds(before, after, options->budget))
        return STATUS_DONE;
    const Metric *metric = subject_metric(&subject);
    log_warning(log, place,
                "over budget: %s grew by %s, from %s to %s, and --fail-above allows %.10g%%. "
                "Own costs that grew most:",
                metric->unit, number_percent(after - before, before, 2).text,
                figure_grouped(metric, before).text, figure_grouped(metric, after).text,
                options->budget);
    name_what_grew(&subject, log);
    return STATUS_OVER_BUDGET;
}
