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

typedef enum {
    FRAME_PLAIN,       /* its label is its whole name, as in folded stacks or native code */
    FRAME_COST_CENTRE, /* GHC's: its module may qualify its label */
    FRAME_MODULE,      /* stands for all of a Haskell module, whose name is also its label */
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
} Frame;

typedef struct {
    Frame *items; /* by id; their text is owned here, and each part ends in NUL */
    size_t count, capacity;
    HashIndex index;
    Arena storage;
} Frames;

FrameId frames_intern(Frames *frames, const Frame *frame);

static inline FrameId frames_synthetic(Frames *frames, const char *label) {
    return frames_intern(frames, &(Frame){.label = slice_of(label), .kind = FRAME_SYNTHETIC});
}

void frames_free(Frames *frames);

/* One of the cost centres that GHC's runtime defines, such as MAIN or GC. */
bool frame_is_built_in(const Frame *frame);

/* A built-in that is not the program's own work, and that `+RTS -p` hides. */
bool frame_is_runtime(const Frame *frame);
bool frames_include_runtime(const Frames *frames);

bool frame_is_caf(const Frame *frame);

/* Its module. Folded stacks have none, but a name such as Data.Map.insert tells its own. */
Slice frame_module(const Frame *frame);

/* A source position in two parts that join to give it: "src/A.hs" and ":3:1-9". */
typedef struct {
    Slice file, span;
} SourceParts;

/* Both parts are empty where the frame has only a placeholder. */
SourceParts frame_source_parts(const Frame *frame);
