#include "read/perf/collector.h"

bool is_sign_of_ghc_runtime(Slice binary, Slice symbol) {
    return slice_starts_with(binary, "libHSrts") || slice_starts_with(symbol, "stg_") ||
           slice_starts_with(symbol, "__stg_") || slice_is(symbol, "StgRun") ||
           slice_is(symbol, "scheduleWaitThread");
}

/* From rts/sm. The block allocator is left out, since the program's own allocation uses it too. */
static const char *const prefixes[] = {"evacuate",       "scavenge",     "nonmoving",
                                       "alloc_for_copy", "copy_tag",     "update_fwd",
                                       "update_bkwd",    "mark_closure", "markQueue"};
static const char *const names[] = {"GarbageCollect",
                                    "scheduleDoGC",
                                    "gcWorkerThread",
                                    "waitForGcThreads",
                                    "releaseGCThreads",
                                    "shutdown_gc_threads",
                                    "resizeGenerations",
                                    "any_work",
                                    "copyPart",
                                    "eval_thunk_selector",
                                    "unchain_thunk_selectors",
                                    "alloc_todo_block",
                                    "todo_block_full",
                                    "grab_local_todo_block",
                                    "steal_todo_block",
                                    "notifyTodoBlock",
                                    "push_scanned_block",
                                    "allocGroup_sync",
                                    "allocGroupOnNode_sync",
                                    "freeChain_sync",
                                    "freeGroup_sync",
                                    "alloc_in_nonmoving_heap",
                                    "mark_root",
                                    "markCAFs",
                                    "markCapability",
                                    "markStablePtrTable",
                                    "markWeakPtrList",
                                    "traverseWeakPtrList",
                                    "tidyWeakList",
                                    "collectFreshWeakPtrs",
                                    "isAlive",
                                    "gcStableNameTable",
                                    "updateStableNameTable",
                                    "rememberOldStableNameAddresses",
                                    "resetNurseries",
                                    "compact",
                                    "sweep",
                                    "thread_obj",
                                    "thread_root",
                                    "thread_stack"};

static bool is_collector_function(Slice symbol) {
    symbol = slice_split(&symbol, '.'); /* gcc names its copies like isAlive.part.0 */
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (slice_starts_with(symbol, prefixes[i]))
            return true;
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (slice_is(symbol, names[i]))
            return true;
    return false;
}

/* A frame's hash leaves out its kind, so the index stays true. */
void collector_mark_frames(Frames *frames, const Interner *ghc_binaries) {
    for (size_t id = 0; ghc_binaries->keys.count && id < frames->count; id++) {
        Frame *frame = &frames->items[id];
        if (frame->kind == FRAME_PLAIN &&
            intern_find(ghc_binaries, frame->module, SLICE("")) != INTERN_ABSENT &&
            is_collector_function(frame->label))
            frame->kind = FRAME_COLLECTOR;
    }
}
