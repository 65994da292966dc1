#include "cli/budget.h"

#include "io/input.h"
#include "view/functions.h"

enum { MOST_NAMED = 5 };

/* In integers, so that growth of exactly the budget is within it. */
static bool exceeds(uint64_t before, uint64_t after, double percent) {
    const uint64_t parts = 1000000000; /* of one percent */
    uint64_t allowed = (uint64_t)(percent * (double)parts + 0.5);
    return after > before && (Wide)(after - before) * 100 * parts > (Wide)before * allowed;
}

typedef struct {
    uint64_t least, most;
} Range;

/* Of an estimated profile only the whole is exact. A part may be off by the rounding of a row, and
 * by the cost that has no name. */
static Range possible_costs(uint64_t part, Whole whole) {
    uint64_t margin = part == whole.total ? 0 : whole.unnamed + whole.total / 1000;
    return (Range){part > margin ? part - margin : 0, part + margin};
}

static bool is_too_close_to_call(const Analysis *analysis, double percent) {
    Subject subject = analysis_subject(analysis);
    Range before = possible_costs(subject_base_total(&subject), analysis->before);
    Range after = possible_costs(subject_total(&subject), analysis->after);
    return subject_measure(&subject)->is_estimate &&
           exceeds(before.least, after.most, percent) != exceeds(before.most, after.least, percent);
}

/* Why no verdict could be trusted, or NULL. */
static const char *find_obstacle(const Analysis *analysis, const Options *options, Arena *storage) {
    Subject subject = analysis_subject(analysis);
    if (!analysis->profile.is_comparison)
        return "there is nothing to compare with; give --diff BASE, or stacks with two counts";
    if (analysis->profile.loss)
        return arena_format(storage, "it needs two whole profiles. %s", analysis->profile.loss)
            .data;
    if (analysis->has_one_folded_side && options->read.metric == METRIC_DEFAULT)
        return "one side is folded stacks, which do not say what they count; add --time or --alloc";
    if (!subject_base_total(&subject))
        return filter_is_wanted(&options->filter) ? "the filters leave no cost in the base"
                                                  : "the base has no cost";
    if (!analysis->after.total)
        return "the later profile has no cost";
    if (options->normalize &&
        !exceeds(subject_base_total(&subject), analysis->after.total, options->budget))
        return "--normalize makes the totals equal, so this budget could never be exceeded; drop "
               "it, or --focus on a part whose share is to be judged";
    if (is_too_close_to_call(analysis, options->budget))
        return "the rounded percentages of `+RTS -p` are too coarse for this part of the profile; "
               "record with +RTS -P";
    return NULL;
}

static void log_growth(Log *log, const Subject *subject, const char *name, uint64_t before,
                       uint64_t after) {
    const Measure *measure = subject_measure(subject);
    log_warning(log, NOWHERE, "  %s: %s (%s), from %s to %s", name,
                measure_change(measure, measure_human, before, after).text,
                relative_change(before, after).text, measure_human(measure, before).text,
                measure_human(measure, after).text);
}

static void name_what_grew(const Subject *subject, Log *log) {
    Functions functions = functions_sum(subject->profile);
    FrameList ranked = functions_rank(&functions, subject, RANK_BY_CHANGE);
    const uint64_t *after = functions.columns[subject->metric].own;
    const uint64_t *before = functions.columns[base_column(subject->metric)].own;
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
    if (!after)
        log_warning(log, place,
                    "the filters leave no cost here, so the budget is kept; if a "
                    "function was renamed, match both of its names");
    if (!exceeds(before, after, options->budget))
        return STATUS_DONE;
    const Measure *measure = subject_measure(&subject);
    log_warning(log, place,
                "over budget: %s grew by %s, from %s to %s, and --fail-above allows %.10g%%. "
                "Own costs that grew most:",
                measure->unit, number_percent(after - before, before, 2).text,
                measure_grouped(measure, before).text, measure_grouped(measure, after).text,
                options->budget);
    name_what_grew(&subject, log);
    return STATUS_OVER_BUDGET;
}
