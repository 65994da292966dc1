#include "transform/run_tracks.h"

#include "base/sort.h"
#include "view/run_steps.h"

/* More than an overview has bands. */
enum { LEADING_FUNCTIONS = 16 };

/* Shares of a run's total, in fixed point. Those of all nodes can be summed. */
#define WHOLE_SHARE 0x1p30

/* What is known of a metric's stacks over all runs. */
typedef struct {
    size_t node_count;
    uint64_t *peaks;  /* by node: its largest own share of a run */
    uint32_t *ranks;  /* by node: 0 for the heaviest with its callees, and never above a child's */
    uint32_t *uses;   /* by node: how many runs give it cost */
    bool *is_leading; /* by frame */
} Survey;

static Keyed *heaviest_first(const uint64_t *weights, size_t count) {
    Keyed *order = NEW_ARRAY(Keyed, count);
    for (uint32_t id = 0; id < count; id++)
        order[id] = (Keyed){~weights[id], id};
    sort_keyed(order, count);
    return order;
}

static void rank(Survey *survey, const Profile *profile) {
    uint64_t *totals = trie_totals(&profile->trie, survey->peaks);
    Keyed *order = heaviest_first(totals, survey->node_count);
    for (uint32_t i = 0; i < survey->node_count; i++)
        survey->ranks[order[i].id] = i;
    free(order);
    free(totals);

    uint64_t *own = NEW_ZEROED(uint64_t, profile->frames.count);
    for (size_t node = 0; node < survey->node_count; node++)
        own[profile->trie.nodes[node].frame] += survey->peaks[node];
    order = heaviest_first(own, profile->frames.count);
    for (size_t i = 0; i < LEADING_FUNCTIONS && i < profile->frames.count; i++)
        survey->is_leading[order[i].id] = order[i].id != FRAME_TOO_SMALL;
    free(order);
    free(own);
}

static Survey survey_of(const Profile *profile, const RunSteps *runs) {
    size_t count = profile->trie.count;
    Survey survey = {count, NEW_ZEROED(uint64_t, count), NEW_ARRAY(uint32_t, count),
                     NEW_ZEROED(uint32_t, count), NEW_ZEROED(bool, profile->frames.count)};
    for (const RunStep *run = runs->items; run < ARRAY_END(*runs); run++) {
        double scale = WHOLE_SHARE / ((double)run->after->head.total + 1);
        for (Unpacker next = {run->after}; unpacker_next(&next);) {
            uint64_t share = (uint64_t)(int64_t)((double)(int64_t)next.cost * scale);
            if (share > survey.peaks[next.node])
                survey.peaks[next.node] = share;
            survey.uses[next.node]++;
        }
    }
    rank(&survey, profile);
    return survey;
}

static void survey_free(Survey *survey) {
    free(survey->peaks);
    free(survey->ranks);
    free(survey->uses);
    free(survey->is_leading);
}

/* By node: where in `into` its cost goes if only the `kept` heaviest stay. `into` is the profile's
 * own trie, or an empty one to try it out on. */
static NodeId *roll(Trie *into, const Trie *trie, const Survey *survey, size_t kept) {
    NodeId *anchors = NEW_ZEROED(NodeId, survey->node_count);
    NodeId *targets = NEW_ZEROED(NodeId, survey->node_count);
    for (size_t id = 1; id < survey->node_count; id++) {
        Node node = trie->nodes[id];
        NodeId above = anchors[node.parent];
        bool is_kept = survey->ranks[id] < kept;
        anchors[id] = targets[id] = is_kept ? trie_child(into, above, node.frame) : above;
        if (is_kept || !survey->uses[id])
            continue;
        targets[id] = trie_child(into, above, FRAME_TOO_SMALL);
        if (survey->is_leading[node.frame])
            targets[id] = trie_child(into, targets[id], node.frame);
    }
    free(anchors);
    return targets;
}

/* No fewer than there would be. */
static size_t count_samples(const Trie *trie, const Survey *survey, size_t kept, size_t runs) {
    Trie trial = trie_new();
    NodeId *targets = roll(&trial, trie, survey, kept);
    size_t *uses = NEW_ZEROED(size_t, trial.count);
    for (size_t node = 0; node < survey->node_count; node++)
        uses[targets[node]] += survey->uses[node];
    size_t count = 0;
    for (size_t node = 0; node < trial.count; node++)
        count += uses[node] < runs ? uses[node] : runs;
    free(uses);
    free(targets);
    trie_free(&trial);
    return count;
}

static NodeId *roll_to_fit(Profile *profile, const RunSteps *runs, size_t most_samples) {
    Survey survey = survey_of(profile, runs);
    size_t fitting = 1;
    size_t too_many = survey.node_count;
    /* To within a sixteenth, since each trial walks the whole trie. */
    while (too_many - fitting > 1 + fitting / 16) {
        size_t kept = fitting + (too_many - fitting) / (too_many / fitting > 8 ? 8 : 2);
        bool fits = count_samples(&profile->trie, &survey, kept, runs->count) <= most_samples;
        *(fits ? &fitting : &too_many) = kept;
    }
    NodeId *targets = roll(&profile->trie, &profile->trie, &survey, fitting);
    survey_free(&survey);
    return targets;
}

/* With no `targets`, every stack stays as it is. */
static Samples sample_runs(const RunSteps *runs, const NodeId *targets, size_t node_count) {
    Samples samples = {0};
    size_t *ends = NEW_ZEROED(size_t, node_count); /* by node: just past its latest sample */
    for (const RunStep *step = runs->items; step < ARRAY_END(*runs); step++) {
        size_t first = samples.count;
        RunId run = step->after->head.run;
        for (Unpacker next = {step->after}; unpacker_next(&next);) {
            NodeId node = targets ? targets[next.node] : next.node;
            if (ends[node] <= first) {
                ARRAY_PUSH(samples, (Sample){run, run, 0, node});
                ends[node] = samples.count;
            }
            samples.items[ends[node] - 1].cost += next.cost;
        }
    }
    free(ends);
    return samples;
}

static void add_track(Profile *profile, const Metric *metric, size_t most_samples) {
    RunSteps runs = run_steps_of(profile, metric);
    size_t count = 0;
    for (size_t i = 0; i < runs.count; i++)
        count += runs.items[i].after->count;
    NodeId *targets = count > most_samples ? roll_to_fit(profile, &runs, most_samples) : NULL;
    if (targets)
        profile_notice_about(profile, metric,
                             "In the other runs, the lightest stacks are joined as (too small to "
                             "name); --at shows any run in full.");
    ARRAY_PUSH(profile->tracks, (Track){SLICE(""), metric, TIMING_RUN,
                                        sample_runs(&runs, targets, profile->trie.count)});
    free(targets);
    free(runs.items);
}

void run_tracks_make(Profile *profile, const Metric *shown, size_t most_samples) {
    for (size_t i = 0; i < profile->metrics.count; i++) {
        const Metric *metric = profile->metrics.items[i];
        add_track(profile, metric,
                  metric == shown ? most_samples : most_samples / 2 / (profile->metrics.count - 1));
    }
    while (profile->history.count)
        packed_free(&ARRAY_POP(profile->history));
    profile_finish(profile);
}
