#include "read/activity/threads.h"

enum { FIRST_SLOTS = 1 << 10 };

static Threads with_slots(size_t count) {
    return (Threads){NEW_ZEROED(LiveThread, count), count - 1};
}

Threads threads_new(void) {
    return with_slots(FIRST_SLOTS);
}

void threads_free(Threads *threads) {
    free(threads->slots);
}

static void grow(Threads *threads) {
    Threads grown = with_slots(2 * (threads->mask + 1));
    for (size_t at = 0; at <= threads->mask; at++)
        if (threads->slots[at].context != CONTEXT_NONE)
            *threads_slot(&grown, threads->slots[at].id) = threads->slots[at];
    grown.count = threads->count;
    threads_free(threads);
    *threads = grown;
}

LiveThread *threads_add(Threads *threads, uint32_t id, ContextId context) {
    if (++threads->count > threads->mask / 8 * 5)
        grow(threads);
    LiveThread *slot = threads_slot(threads, id);
    *slot = (LiveThread){id, context};
    return slot;
}

/* Later threads that had to pass this slot move back, so that no search ends too soon. */
void threads_remove(Threads *threads, LiveThread *thread) {
    size_t mask = threads->mask;
    size_t hole = (size_t)(thread - threads->slots);
    for (size_t at = (hole + 1) & mask; threads->slots[at].context != CONTEXT_NONE;
         at = (at + 1) & mask) {
        size_t home = threads_home(threads, threads->slots[at].id);
        if (((at - home) & mask) >= ((at - hole) & mask)) {
            threads->slots[hole] = threads->slots[at];
            hole = at;
        }
    }
    threads->slots[hole] = (LiveThread){0};
    threads->count--;
}
