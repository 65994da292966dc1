/* The names in a stack such as `main;load;decode_[k]`, which lies in an input's window. */
#pragma once

#include "base/scan.h"
#include "model/trie.h"

/* How far a stack has been followed. */
typedef struct {
    uint32_t end; /* the offset of the `;` that comes next, or the stack's size */
    uint32_t depth;
    NodeId node;
} StackStep;

/* The end before the first frame is -1, so that one more is where that frame starts. */
#define STACK_START ((StackStep){UINT32_MAX, 0, NODE_ROOT})

enum { ANNOTATION_SIZE = sizeof "_[k]" - 1 };

static inline FrameKind annotated_kind(Slice name) {
    static const FrameKind kinds[256] = {
        ['k'] = FRAME_KERNEL, ['j'] = FRAME_JIT, ['i'] = FRAME_INLINED, ['w'] = FRAME_WAKER};
    if (name.size < ANNOTATION_SIZE || !slice_ends_with(name, "]"))
        return FRAME_PLAIN;
    Slice suffix = slice_drop(name, name.size - ANNOTATION_SIZE);
    return slice_starts_with(suffix, "_[") ? kinds[(uint8_t)suffix.data[2]] : FRAME_PLAIN;
}

static inline Frame frame_of_name(Slice name) {
    FrameKind kind = annotated_kind(name);
    name.size -= kind == FRAME_PLAIN ? 0 : ANNOTATION_SIZE;
    return (Frame){.label = name, .kind = kind};
}

/* The offset of the first `;` from `start` on, or the stack's size. */
static inline size_t name_end(Slice stack, size_t start) {
    for (size_t at = start; at < stack.size; at += SCAN_WIDTH) {
        uint64_t separators = scan_matches(stack.data + at, ';');
        if (separators)
            return slice_take(stack, at + (size_t)__builtin_ctzll(separators)).size;
    }
    return stack.size;
}

/* The offset of the last `;`, or 0. */
static inline size_t parent_end(Slice stack) {
    size_t separator = slice_find_last(stack, ';');
    return separator < stack.size ? separator : 0;
}
