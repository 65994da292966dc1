/* A context is what a thread is doing: its label, the spans that it has open, and perhaps why it
 * waits. Each distinct one is stored once, with the stack that it is shown as. */
#pragma once

#include "read/activity/reasons.h"
#include "read/activity/steps.h"

typedef uint32_t ContextId;
enum { CONTEXT_NONE };

/* Spans past these limits count for the span around them. */
enum { DEEPEST_CONTEXT = 100, MOST_CONTEXTS = 400000 };

typedef struct {
    ContextId parent;
    uint32_t link; /* what it adds to that */
    NodeId node;
    FrameId span;   /* the innermost, or FRAME_NONE */
    FrameId module; /* the one that GHC is compiling or last compiled here, or FRAME_NONE */
    uint8_t depth;
    uint8_t reason;      /* why it waits */
    uint8_t wakes_after; /* for the runtime's managers, the true reason of those that they wake */
    bool is_runtime;     /* the thread is the runtime's own */
    bool is_in_pass;
    uint64_t waited; /* nanoseconds, for the findings */
} Context;

typedef struct {
    Profile *profile;
    StepNames *names;
    ARRAY(Context) all;
    HashIndex index; /* by parent and link */
    bool is_flat;    /* only the latest span to open is shown */
    bool is_cut;     /* a limit was reached */
} Contexts;

Contexts contexts_new(Profile *profile, StepNames *names);
void contexts_free(Contexts *contexts);

/* A thread outside all spans. The label may be LABEL_NONE. */
ContextId contexts_thread(Contexts *contexts, uint16_t label);

/* Stands for whichever thread has a capability, in a log that does not say. */
ContextId contexts_unknown_thread(Contexts *contexts);

/* What follows a STEP_OPEN, a STEP_CLOSE or a STEP_LABEL. To close what is not open does nothing.
 */
ContextId contexts_after(Contexts *contexts, ContextId from, Step step);

ContextId contexts_waiting(Contexts *contexts, ContextId from, Reason reason);
