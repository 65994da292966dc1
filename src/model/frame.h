/* Frames: what a stack is made of. Each distinct one is stored once and known by its id. */
#pragma once

#include "base/arena.h"
#include "base/hash.h"
#include "base/memory.h"

typedef uint32_t FrameId;
typedef ARRAY(FrameId) FrameList;

/* Every profile starts with these two: the frame of its root, and the one for cost that cannot be
 * given to any one function. Like any other frame, they need not be in a stack. */
enum { FRAME_ALL, FRAME_TOO_SMALL };
#define FRAME_NONE UINT32_MAX

typedef enum __attribute__((packed)) {
    FRAME_PLAIN,       /* its label is its whole name, as in folded stacks or native code */
    FRAME_COST_CENTRE, /* GHC's: its module may qualify its label */
    FRAME_HASKELL,     /* a decoded symbol of GHC's: its label starts with its module */
    FRAME_COLLECTOR,   /* a C function of GHC's garbage collector */
    FRAME_SPAN,        /* a span or a thread that the program named in its eventlog */
    FRAME_MODULE,      /* stands for all of a Haskell module, whose name starts its label */
    FRAME_KERNEL,      /* plain, with the annotation _[k] */
    FRAME_JIT,         /* _[j] */
    FRAME_INLINED,     /* _[i] */
    FRAME_WAKER,       /* _[w] */
    FRAME_SYNTHETIC,   /* made up here: "all", "(missing)", a thread */
} FrameKind;

typedef struct {
    Slice label;
    Slice module; /* a Haskell module or a binary's name; may be empty */
    Slice source; /* a span such as "A.hs:3:1-9", a <placeholder>, or empty */
    FrameKind kind;

    /* frames_intern works these out from `source`. They are packed so as to cost no memory. */
    unsigned first_line : 24; /* 0 if there is none */
    unsigned last_line : 24;
    unsigned span_size : 8; /* of the ":3:1-9" that follows the file */
} Frame;

typedef struct {
    Frame *items; /* by id; their text is owned here, and each part ends in NUL */
    size_t count, capacity;
    HashIndex index;
    Arena storage;
} Frames;

FrameId frames_intern(Frames *frames, const Frame *frame);

/* FRAME_NONE if it was never interned. */
FrameId frames_find(const Frames *frames, const Frame *frame);

/* For a caller that hashes several frames first, and prefetches their places in the index. */
uint64_t frame_hash(const Frame *frame);
FrameId frames_intern_hashed(Frames *frames, const Frame *frame, uint64_t hash);

static inline FrameId frames_synthetic(Frames *frames, const char *label) {
    return frames_intern(frames, &(Frame){.label = slice_of(label), .kind = FRAME_SYNTHETIC});
}

/* A new array that maps each frame to itself. */
FrameId *frames_identity(const Frames *frames);

void frames_free(Frames *frames);

/* One of the cost centres that GHC's runtime defines, such as MAIN or GC. */
bool frame_is_built_in(const Frame *frame);

/* Not the program's own work: a built-in that `+RTS -p` hides, or the collector's code. */
bool frame_is_runtime(const Frame *frame);
bool frame_is_collector(const Frame *frame);
bool frame_is_idle(const Frame *frame);
bool frames_include_runtime(const Frames *frames);

bool frame_is_caf(const Frame *frame);

/* How the label starts of a frame that stands for callers that were not recorded. */
#define FRAME_CUT_LABEL "(stack cut"

static inline bool frame_is_cut(const Frame *frame) {
    return slice_starts_with(frame->label, FRAME_CUT_LABEL);
}

/* Its module. Folded stacks have none, but a name such as Data.Map.insert tells its own. */
Slice frame_module(const Frame *frame);

/* Whether `module` is `ancestor` or lies under it, as Data.Map.Strict does under Data.Map. */
static inline bool module_is_within(Slice module, Slice ancestor) {
    return slice_equals(slice_take(module, ancestor.size), ancestor) &&
           (module.size == ancestor.size || module.data[ancestor.size] == '.');
}

/* The "src/A.hs" of an interned frame's "src/A.hs:3:1-9". Empty if it has only a placeholder. */
static inline Slice frame_file(const Frame *frame) {
    Slice source = frame->source;
    bool is_placeholder = slice_starts_with(source, "<") && slice_ends_with(source, ">");
    return is_placeholder ? SLICE("") : slice_take(source, source.size - frame->span_size);
}

/* Its ":3:1-9". */
static inline Slice frame_span(const Frame *frame) {
    return slice_drop(frame->source, frame->source.size - frame->span_size);
}
