#include "read/perf/stack.h"

/* Addresses need not repeat, so the lines are forgotten whenever they come to this much. */
enum { MOST_KNOWN_BYTES = 4 << 20, BYTES_PER_LINE = 64 };

typedef struct PerfStep {
    FrameId frame;
    NodeId node;
} PerfStep;

static void remember(PerfStack *stack, Slice line, FrameId frame) {
    if (stack->known_bytes > MOST_KNOWN_BYTES) {
        interner_free(&stack->known_lines);
        stack->known_lines = (Interner){0};
        stack->known_bytes = stack->known_frames.count = 0;
    }
    stack->known_bytes += line.size + BYTES_PER_LINE;
    if (intern(&stack->known_lines, line, SLICE("")) == stack->known_frames.count)
        ARRAY_PUSH(stack->known_frames, frame);
}

void perf_stack_add(PerfStack *stack, Frames *frames, const PerfLocation *location, Slice line) {
    size_t before = stack->frames.count;
    perf_add_frames(&stack->frames, frames, location, &stack->symbols);
    if (stack->frames.count == before + 1)
        remember(stack, line, ARRAY_LAST(stack->frames));
}

/* Only the file's name is kept, since --full-source-path gives the recording machine's folders. */
void perf_stack_place_last(PerfStack *stack, Frames *frames, Slice line) {
    if (!stack->frames.count || !slice_starts_with(line, "  "))
        return;
    Slice place = slice_basename(slice_trim(slice_take(line, slice_find(line, " (inlined)"))));
    Slice digits = slice_drop(place, slice_find_last(place, ':') + 1);
    uint64_t number = 0;
    if (!number_shift(&digits, &number) || digits.size || !number || slice_starts_with(place, "??"))
        return;
    const Frame *bare = &frames->items[ARRAY_LAST(stack->frames)];
    ARRAY_LAST(stack->frames) =
        frames_intern(frames, &(Frame){bare->label, bare->module, place, .kind = bare->kind});
}

NodeId perf_stack_walk(PerfStack *stack, Trie *trie) {
    const FrameId *frames = stack->frames.items;
    size_t left = stack->frames.count;
    size_t shared = 0;
    while (left && shared < stack->path.count &&
           stack->path.items[shared].frame == frames[left - 1])
        shared++, left--;
    stack->path.count = shared;
    NodeId node = shared ? ARRAY_LAST(stack->path).node : NODE_ROOT;
    while (left--) {
        node = trie_child(trie, node, frames[left]);
        ARRAY_PUSH(stack->path, (PerfStep){frames[left], node});
    }
    return node;
}

void perf_stack_free(PerfStack *stack) {
    free(stack->frames.items);
    perf_symbols_free(&stack->symbols);
    interner_free(&stack->known_lines);
    free(stack->known_frames.items);
    free(stack->path.items);
    *stack = (PerfStack){0};
}
