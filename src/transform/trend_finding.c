#include "transform/trend_finding.h"

#include "base/sort.h"
#include "base/writer.h"
#include "view/cause.h"
#include "view/figures.h"
#include "view/noise.h"
#include "view/run_steps.h"

/* In percent. A step under SMALL would slip past a usual budget, and counts as creep. */
enum { NOTABLE = 1, SMALL = 5 };
enum { MOST_MARKED = 6 };

typedef struct {
    RunStep step;
    uint64_t smallness; /* for sorting */
    FrameId cause;
} Highlight;

typedef struct {
    RunSteps steps;
    ARRAY(Highlight) highlights; /* the largest first */
    uint64_t crept_up, crept_down;
    size_t noisy_count;
} Story;

static bool reaches(uint64_t before, uint64_t after, unsigned percent) {
    return before != after && (Wide)figure_distance(before, after) * 100 >= (Wide)before * percent;
}

static bool is_noise(const Subject *trend, RunStep step) {
    if (!noise_affects(step.after->head.metric))
        return false;
    OpenStep open;
    Noise noise = noise_of(run_step_open(&open, trend, step));
    run_step_close(&open);
    return noise != NOISE_NONE;
}

static void weigh_step(Story *story, RunStep step) {
    uint64_t before = step.before->head.total;
    uint64_t after = step.after->head.total;
    uint64_t change = figure_distance(before, after);
    if (!reaches(before, after, SMALL))
        *(after > before ? &story->crept_up : &story->crept_down) += change;
    /* A spike's rise is more to the point than its fall, which is as large. */
    if (reaches(before, after, NOTABLE))
        ARRAY_PUSH(story->highlights, (Highlight){step, ~(change * 2 + (after > before))});
}

static FrameId find_cause(const Subject *trend, RunStep step) {
    OpenStep open;
    const Subject *comparison = run_step_open(&open, trend, step);
    Renames renames = renames_find(comparison);
    FrameId cause = cause_of_change(comparison, &renames);
    free(renames.items);
    run_step_close(&open);
    return cause;
}

static Story story_of(const Subject *trend, const Metric *metric) {
    Story story = {run_steps_of(trend->profile, metric)};
    for (size_t i = 1; i < story.steps.count; i++) {
        if (is_noise(trend, story.steps.items[i]))
            story.noisy_count++;
        else
            weigh_step(&story, story.steps.items[i]);
    }
    SORT_BY_MEMBER(story.highlights, Highlight, smallness);
    if (story.highlights.count > MOST_MARKED)
        story.highlights.count = MOST_MARKED;
    for (size_t i = 0; i < story.highlights.count; i++)
        story.highlights.items[i].cause = find_cause(trend, story.highlights.items[i].step);
    return story;
}

static void story_free(Story *story) {
    free(story->steps.items);
    free(story->highlights.items);
}

static bool is_mostly_noise(const Story *story) {
    return story->noisy_count * 2 >= story->steps.count;
}

static Numeral size_of_step(RunStep step) {
    return figure_relative_change(step.before->head.total, step.after->head.total);
}

/* Small steps that cancel out are no creep. */
static void write_creep(Writer *out, const Story *story) {
    uint64_t first = story->steps.items[0].after->head.total;
    bool is_up = story->crept_up > story->crept_down;
    uint64_t creep = figure_distance(story->crept_up, story->crept_down);
    if (first && reaches(first, first + creep, NOTABLE))
        write_format(out, "; small steps add up to %c%s", is_up ? '+' : '-',
                     number_percent(creep, first, 1).text);
}

static void write_finding(Writer *out, const Subject *trend, const Story *story) {
    const Column *first = &story->steps.items[0].after->head;
    uint64_t last = ARRAY_LAST(story->steps).after->head.total;
    write_format(out, "%s %s over %zu runs", first->metric->title,
                 last == first->total ? "unchanged"
                                      : figure_relative_change(first->total, last).text,
                 story->steps.count);
    if (!is_mostly_noise(story))
        write_creep(out, story);
    if (story->highlights.count) {
        Highlight largest = story->highlights.items[0];
        write_format(out, "; largest step %s at %s, in %s", size_of_step(largest.step).text,
                     trend->profile->runs.items[largest.step.after->head.run].data,
                     trend->names->items[largest.cause].shown.data);
    }
    if (is_mostly_noise(story))
        write_format(out, "; %zu of %zu steps look like noise", story->noisy_count,
                     story->steps.count - 1);
}

static void add_finding(Profile *profile, const Subject *trend, const Metric *about,
                        const Story *story) {
    Writer text = {0};
    write_finding(&text, trend, story);
    profile_finding(profile, about, "%.*s.", SLICE_ARGS(writer_contents(&text)));
    writer_free(&text);
}

static void add_markers(Profile *profile, const Story *story, const char *of_what) {
    for (size_t i = 0; i < story->highlights.count; i++) {
        Highlight highlight = story->highlights.items[i];
        Slice text = arena_format(&profile->storage, "%s%s %s", size_of_step(highlight.step).text,
                                  of_what, profile->frames.items[highlight.cause].label.data);
        ARRAY_PUSH(profile->markers, (Marker){highlight.step.after->head.run, text});
    }
    SORT_BY_MEMBER(profile->markers, Marker, time);
}

/* Allocation hardly varies between runs, so it tells what noisy times cannot. */
static void borrow_from_allocation(Profile *profile, const Subject *trend) {
    Story story = story_of(trend, profile_metric(profile, METRIC_ALLOC));
    if (story.steps.count > 1) {
        add_finding(profile, trend, subject_metric(trend), &story);
        /* A label may be cut at a plain space, and the bare figure would pass for time's. */
        add_markers(profile, &story, "\u00A0alloc");
    }
    story_free(&story);
}

void trend_describe(Profile *profile, const Subject *trend) {
    for (size_t i = 0; i < profile->metrics.count; i++) {
        const Metric *metric = profile->metrics.items[i];
        Story story = story_of(trend, metric);
        if (story.steps.count > 1)
            add_finding(profile, trend, metric, &story);
        if (metric == subject_metric(trend))
            add_markers(profile, &story, "");
        if (metric == subject_metric(trend) && is_mostly_noise(&story))
            borrow_from_allocation(profile, trend);
        story_free(&story);
    }
}
