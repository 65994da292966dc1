/* The threads that have run and not yet finished. A million can be alive, so each takes 16 bytes.
 */
#pragma once

#include "read/activity/contexts.h"

typedef struct {
    uint32_t id;
    ContextId context;     /* CONTEXT_NONE marks a free slot */
    uint64_t since : 55;   /* when it stopped, if it is waiting */
    uint64_t reason : 8;   /* a Reason */
    uint64_t is_woken : 1; /* its waker has been seen */
} LiveThread;

typedef struct {
    LiveThread *slots;
    size_t mask, count;
} Threads;

Threads threads_new(void);
void threads_free(Threads *threads);

static inline size_t threads_home(const Threads *threads, uint32_t id) {
    return hash_pair(0, id) & threads->mask;
}

static inline void threads_prefetch(const Threads *threads, uint32_t id) {
    __builtin_prefetch(&threads->slots[threads_home(threads, id)]);
}

/* The thread, or else the free slot where it belongs. */
static inline LiveThread *threads_slot(const Threads *threads, uint32_t id) {
    size_t at = threads_home(threads, id);
    while (threads->slots[at].id != id && threads->slots[at].context != CONTEXT_NONE)
        at = (at + 1) & threads->mask;
    return &threads->slots[at];
}

/* Both make pointers to other threads stale. */
LiveThread *threads_add(Threads *threads, uint32_t id, ContextId context);
void threads_remove(Threads *threads, LiveThread *thread);
