#include "cli/budget.h"

#include "io/input.h"
#include "source/link.h"
#include "transform/heap_finding.h"
#include "view/figures.h"
#include "view/functions.h"

enum { MOST_NAMED = 5, MOST_PERCENT = 1000000 };

typedef struct {
    const Analysis *analysis;
    const Options *options;
    Place place;
    Log *log;
} Judge;

/* The metric's name is empty if there is none. A perf event's may itself hold a `=`. */
static bool parse_budget(const char *argument, Slice *metric_name, double *percent) {
    const char *sign = strrchr(argument, '=');
    const char *number = sign ? sign + 1 : argument;
    *metric_name = (Slice){argument, sign ? (size_t)(sign - argument) : 0};
    char *end = NULL;
    *percent = strtod(number, &end);
    return sign != argument && end != number && (!*end || strcmp(end, "%") == 0) && *percent >= 0 &&
           *percent <= MOST_PERCENT;
}

bool budget_check_options(const Options *options, Log *log) {
    for (size_t i = 0; i < options->budgets.count; i++) {
        Slice metric_name;
        double percent = 0;
        if (!parse_budget(options->budgets.items[i], &metric_name, &percent))
            return LOG_ERROR(log, NOWHERE,
                             "--fail-above takes a number from 0 to %d, or a metric and such a "
                             "number, as in alloc=2, not `%s`",
                             MOST_PERCENT, options->budgets.items[i]);
    }
    return true;
}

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

/* A spike at start-up can hide a leak from --growth, but a heap may also just refill after a dip.
 */
static const char *doubt_peak(const Judge *judge, const Subject *subject, double percent) {
    const Profile *profile = subject->profile;
    if (!judge->options->growth ||
        exceeds(subject_base_total(subject), subject_total(subject), percent))
        return NULL;
    for (const Heap *heap = profile->heaps.items; heap < ARRAY_END(profile->heaps); heap++) {
        Climb climb = census_later_climb(heap);
        if (!exceeds(climb.trough, climb.trough + climb.bytes, percent))
            continue;
        Writer text = {0};
        write_text(&text, "--growth ends at the peak, and a later climb is over the budget. ");
        heap_write_climb(&text, climb);
        write_text(&text, ", and --at or --end leaves it out");
        const char *doubt = arena_copy(&judge->log->storage, writer_contents(&text)).data;
        writer_free(&text);
        return doubt;
    }
    return NULL;
}

/* Why the figures of two runs that both have the metric allow no verdict, or NULL. */
static const char *doubt_figures(const Judge *judge, const Subject *subject, double percent) {
    uint64_t unfiltered = analysis_unfiltered_total(judge->analysis, subject_metric(subject));
    if (!subject_base_total(subject))
        return filter_is_wanted(&judge->options->filter) ? "the filters leave no cost in the base"
                                                         : "the base has no cost";
    if (!subject_total(subject))
        return unfiltered ? "the filters leave no cost in the later profile; if a function was "
                            "renamed, match both of its names"
                          : "the later profile has no cost";
    if (judge->options->normalize && !exceeds(subject_base_total(subject), unfiltered, percent))
        return "--normalize makes the totals equal, so this budget could never be exceeded; drop "
               "it, or --focus on a part whose share is to be judged";
    if (!is_too_close_to_call(subject, percent))
        return doubt_peak(judge, subject, percent);
    return subject_is_estimate(subject)
               ? "the rounded percentages of `+RTS -p` are too coarse for this part of the "
                 "profile; record with +RTS -P"
               : "too much cost may belong on either side of the filters, in stacks that were cut "
                 "short or in functions that may have been renamed; match both names of those";
}

/* Gives the verdict's subject the budget's metric, or says why no verdict could be trusted. */
static const char *find_obstacle(const Judge *judge, Slice metric_name, Verdict *verdict) {
    const Analysis *analysis = judge->analysis;
    Arena *storage = &judge->log->storage;
    Subject shown = verdict->subject;
    if (analysis->profile.loss)
        return arena_format(storage, "it needs two whole profiles. %s", analysis->profile.loss)
            .data;
    if (!shown.base)
        return judge->options->trend ? "there is no earlier run to compare with"
                                     : "there is nothing to compare with; give --diff BASE, or "
                                       "stacks with two counts";
    if (!metric_name.size && analysis->metric_doubt)
        return analysis->metric_doubt;
    const char *name = arena_copy(storage, metric_name).data;
    const Metric *metric =
        *name ? profile_metric_named(&analysis->profile, name) : subject_metric(&shown);
    if (metric)
        verdict->subject = subject_in_metric(&shown, metric->id);
    if (metric && verdict->subject.column && verdict->subject.base)
        return doubt_figures(judge, &verdict->subject, verdict->limit);
    return arena_format(storage, "the two profiles do not both record %s%s", name,
                        subject_metric(&shown)->is_unnamed
                            ? "; folded stacks count what --metric says they do"
                            : "")
        .data;
}

static void log_growth(Log *log, const Subject *subject, FrameId frame, uint64_t before,
                       uint64_t after) {
    Writer link = {0};
    if (link_exists(subject, frame)) {
        write_byte(&link, ' ');
        link_write(&link, subject, frame);
    }
    log_warning(
        log, NOWHERE, "  %s: %s (%s), from %s to %s%.*s", subject->names->items[frame].shown.data,
        figure_of_change(subject, before, after).text, figure_relative_change(before, after).text,
        figure_of_cost(subject->base, before).text, figure_of_cost(subject->column, after).text,
        SLICE_ARGS(writer_contents(&link)));
    writer_free(&link);
}

static void find_what_grew(Verdict *verdict, Log *log) {
    const Subject *subject = &verdict->subject;
    Functions functions = functions_sum(subject);
    FrameList ranked = functions_rank(&functions, subject, RANK_BY_CHANGE);
    const uint64_t *after = functions.cost.own;
    const uint64_t *before = functions.base_cost.own;
    for (size_t i = 0, named = 0; i < ranked.count && named < MOST_NAMED; i++) {
        FrameId frame = ranked.items[i];
        if (after[frame] <= before[frame])
            continue;
        if (!named++) {
            verdict->grew_most = frame;
            verdict->own_before = before[frame];
            verdict->own_after = after[frame];
        }
        if (verdict->is_over)
            log_growth(log, subject, frame, before[frame], after[frame]);
    }
    free(ranked.items);
    functions_free(&functions);
}

/* Two metrics can have one unit, so a budget that names its metric is answered in that name. */
static void log_excess(const Judge *judge, Slice metric_name, const Verdict *verdict) {
    const Metric *metric = subject_metric(&verdict->subject);
    uint64_t before = subject_base_total(&verdict->subject);
    uint64_t after = subject_total(&verdict->subject);
    if (!metric_name.size && metric_is(metric, METRIC_LIVE))
        metric_name = SLICE("the live heap"); /* "bytes" would read as allocation */
    Slice noun = metric_name.size ? metric_name : slice_of(metric->unit);
    log_warning(judge->log, judge->place,
                "over budget: %.*s grew by %s, from %s to %s%s%s, and --fail-above allows %.10g%%. "
                "Own costs that grew most:",
                SLICE_ARGS(noun), number_percent(after - before, before, 2).text,
                figure_grouped(metric, before).text, figure_grouped(metric, after).text,
                metric_name.size ? " " : "", metric_name.size ? metric->unit : "", verdict->limit);
}

static void judge_one(const Judge *judge, const char *argument, Verdicts *verdicts) {
    Verdict verdict = {.subject = analysis_comparison(judge->analysis), .grew_most = FRAME_NONE};
    Slice metric_name;
    parse_budget(argument, &metric_name, &verdict.limit);
    const char *obstacle = find_obstacle(judge, metric_name, &verdict);
    if (obstacle) {
        log_record_error(judge->log, judge->place, "--fail-above %s cannot be judged: %s", argument,
                         obstacle);
        return;
    }
    verdict.is_over = exceeds(subject_base_total(&verdict.subject), subject_total(&verdict.subject),
                              verdict.limit);
    if (verdict.is_over)
        log_excess(judge, metric_name, &verdict);
    find_what_grew(&verdict, judge->log);
    ARRAY_PUSH(*verdicts, verdict);
}

ExitStatus budget_judge(Verdicts *verdicts, const Analysis *analysis, const Options *options,
                        const char *path, Log *log) {
    const char *name =
        options->trend ? analysis->profile.runs.items[analysis->run].data : input_name(path);
    Judge judge = {analysis, options, {name, 0}, log};
    for (size_t i = 0; i < options->budgets.count; i++)
        judge_one(&judge, options->budgets.items[i], verdicts);
    if (verdicts->count < options->budgets.count)
        return STATUS_FAILED;
    for (size_t i = 0; i < verdicts->count; i++)
        if (verdicts->items[i].is_over)
            return STATUS_OVER_BUDGET;
    return STATUS_DONE;
}
