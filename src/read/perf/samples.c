#include "read/perf/samples.h"

#include "read/window.h"

/* Every idle CPU runs thread 0, so those are told apart by CPU. */
#define IDLE_CPU_ID ((uint64_t)1 << 32)

typedef struct WaitingSample {
    PerfSample sample;
    NodeId stack;
} WaitingSample;

void perf_samples_note_time(PerfSamples *samples, uint64_t time) {
    if (!samples->has_times || time < samples->earliest)
        samples->earliest = time;
    if (time > samples->latest)
        samples->latest = time;
    samples->has_times = true;
}

static uint32_t thread_of(Threads *threads, const PerfSample *sample) {
    if (sample->is_idle)
        return threads_find(threads, "idle CPU", IDLE_CPU_ID | sample->thread);
    return threads_find(threads, "thread", sample->thread);
}

static bool add_to_profile(Threads *threads, const PerfSample *sample, PerfStack *stack) {
    Reader *reader = threads->reader;
    const ReadOptions *options = reader->options;
    Profile *profile = reader->profile;
    uint32_t thread = options->per_thread || options->wants_order ? thread_of(threads, sample) : 0;
    if (options->per_thread) {
        NodeId root = threads_root(threads, thread);
        ARRAY_PUSH(stack->frames, profile->trie.nodes[root].frame);
    }
    NodeId node = perf_stack_walk(stack, &profile->trie);
    if (options->wants_order && threads->is_untimed)
        timeline_append(&profile->timeline, node, sample->period);
    else if (options->wants_order)
        threads_add_sample(threads, thread, sample->time, node, sample->period);
    return reader_add(reader, node, METRIC_TIME, sample->period);
}

bool perf_samples_add(PerfSamples *samples, const PerfSample *sample, PerfStack *stack) {
    const ReadOptions *options = samples->threads.reader->options;
    if (!window_is_given(options))
        return add_to_profile(&samples->threads, sample, stack);
    if (sample->time - samples->earliest >= window_of_options(options).end)
        return true;
    if (!samples->waiting.count)
        samples->waiting_stacks = trie_new();
    NodeId node = perf_stack_walk(stack, &samples->waiting_stacks);
    ARRAY_PUSH(samples->waiting, (WaitingSample){*sample, node});
    return true;
}

bool perf_samples_select(PerfSamples *samples, PerfStack *stack) {
    Reader *reader = samples->threads.reader;
    Window window = window_of_options(reader->options);
    const Node *nodes = samples->waiting_stacks.nodes;
    stack->path.count = 0; /* it leads through the other trie */
    for (size_t i = 0; i < samples->waiting.count; i++) {
        const WaitingSample *waiting = &samples->waiting.items[i];
        if (!window_holds(window, waiting->sample.time - samples->earliest))
            continue;
        stack->frames.count = 0;
        for (NodeId node = waiting->stack; node != NODE_ROOT; node = nodes[node].parent)
            ARRAY_PUSH(stack->frames, nodes[node].frame);
        if (!add_to_profile(&samples->threads, &waiting->sample, stack))
            return false;
    }
    return window_report(reader, window, samples->latest - samples->earliest);
}

static void count_time_from(Timeline *timeline, uint64_t origin) {
    for (size_t lane = 0; timeline->is_timed && lane < timeline->lanes.count; lane++) {
        Stretch *stretches = timeline->lanes.items[lane].stretches.items;
        for (size_t i = 0; i < timeline->lanes.items[lane].stretches.count; i++)
            stretches[i].end = stretches[i].start -= origin;
    }
}

void perf_samples_finish(PerfSamples *samples) {
    count_time_from(&samples->threads.reader->profile->timeline, samples->earliest);
    threads_widen_samples(&samples->threads, 0);
    threads_finish(&samples->threads);
    trie_free(&samples->waiting_stacks);
    free(samples->waiting.items);
}
