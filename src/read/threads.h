/* The threads or capabilities of an input with timestamps. Each has a lane of the timeline if the
 * output needs the order, and a root frame under --per-thread. */
#pragma once

#include "read/reader.h"

typedef struct {
    uint64_t id;
    Slice name;
} Thread;

/* Set `reader` and leave the rest zero. Until threads_finish, a thread's index is its lane's. */
typedef struct {
    Reader *reader;
    ARRAY(Thread) list;
    HashIndex index;
    bool is_untimed; /* set it before the first thread to make no lanes */
} Threads;

/* The index of the thread with this id, which is `list.count` if it is new. A new one is named by
 * `kind` and the low half of its id: "thread 12". The high half keeps kinds apart. */
uint32_t threads_find(Threads *threads, const char *kind, uint64_t id);

/* The node that the thread's stacks start from. */
NodeId threads_root(Threads *threads, uint32_t thread);

/* These two are only for when the output needs the order. */
static inline void threads_add_stretch(Threads *threads, uint32_t thread, Stretch stretch) {
    ARRAY_PUSH(threads->reader->profile->timeline.lanes.items[thread].stretches, stretch);
}

static inline void threads_add_sample(Threads *threads, uint32_t thread, uint64_t time, NodeId node,
                                      uint64_t cost) {
    threads_add_stretch(threads, thread, (Stretch){time, time, cost, node, NODE_NONE});
}

/* Gives each sample the time until the next, unless that is so long that the thread must have
 * paused. `interval` is the nanoseconds between samples, or 0 to take the usual one. */
void threads_widen_samples(Threads *threads, uint64_t interval);

/* Puts the lanes in the order of their ids, and frees the rest. */
void threads_finish(Threads *threads);
