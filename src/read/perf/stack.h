/* Collects the frame lines of one perf sample after another. All zeros is ready for use. */
#pragma once

#include "base/intern.h"
#include "model/profile.h"
#include "read/perf/symbol.h"

typedef struct {
    FrameList frames; /* of the current sample, leaf first */
    PerfSymbols symbols;

    /* The same few lines make up most of a file, and finding one is far quicker than parsing it. */
    Interner known_lines;
    FrameList known_frames; /* by line */
    size_t known_bytes;

    ARRAY(struct PerfStep) path; /* the previous sample's nodes, from the root */
} PerfStack;

/* Adds the line's frame if an equal line has been remembered. */
static inline bool perf_stack_add_known(PerfStack *stack, Slice line) {
    uint32_t known = intern_find(&stack->known_lines, line, SLICE(""));
    if (known != INTERN_ABSENT)
        ARRAY_PUSH(stack->frames, stack->known_frames.items[known]);
    return known != INTERN_ABSENT;
}

/* Remembers `line`, which is what gave `location`. */
void perf_stack_add(PerfStack *stack, Frames *frames, const PerfLocation *location, Slice line);

/* Gives the frame that was added last its place, if the line is one: `  walk.c:6`. */
void perf_stack_place_last(PerfStack *stack, Frames *frames, Slice line);

/* The node of the current sample. */
NodeId perf_stack_walk(PerfStack *stack, Trie *trie);

void perf_stack_free(PerfStack *stack);
