/* Puts perf's samples into the profile. Time counts from the earliest sample, which need not be the
 * first, so those that --start and --end may select wait until the end of the file. */
#pragma once

#include "read/perf/stack.h"
#include "read/threads.h"

typedef struct {
    uint64_t time; /* as perf gives it */
    uint64_t period;
    uint32_t thread; /* or the CPU, if that is idle */
    bool is_idle;
} PerfSample;

/* Set `threads.reader`, and `threads.is_untimed` if so, and leave the rest zero. */
typedef struct {
    Threads threads;
    uint64_t earliest, latest;
    bool has_times;

    Trie waiting_stacks;
    ARRAY(struct WaitingSample) waiting;
} PerfSamples;

/* Tell it the time of each sample, drawn or not, before adding that. */
void perf_samples_note_time(PerfSamples *samples, uint64_t time);

/* Its frames are those in `stack`. */
bool perf_samples_add(PerfSamples *samples, const PerfSample *sample, PerfStack *stack);

/* Adds those that waited. */
bool perf_samples_select(PerfSamples *samples, PerfStack *stack);

/* Completes the timeline, and frees the rest. */
void perf_samples_finish(PerfSamples *samples);
