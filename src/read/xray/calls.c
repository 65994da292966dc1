#include "read/xray/calls.h"

enum { SCALE_BITS = 48, KNOWN_CALLS = 1 << 16, CALLER_STRIDE = 40503 };

typedef struct {
    NodeId node;
    uint32_t function;
} OpenCall;

typedef struct CallStack {
    ARRAY(OpenCall) open; /* the first stands for the thread itself */
    uint64_t time;        /* of the latest record */
    NodeId continued;     /* for the next stretch */
} CallStack;

/* A cache from a caller's node and a function's id to the callee's node. */
typedef struct KnownCall {
    NodeId caller, callee;
    uint32_t function;
} KnownCall;

bool xray_calls_open(XrayCalls *calls, Reader *reader, uint64_t ticks_per_second) {
    const ReadOptions *options = reader->options;
    /* Rounding up keeps a whole number of nanoseconds from coming out as one less. */
    Wide second = (Wide)1000000000 << SCALE_BITS;
    *calls = (XrayCalls){.reader = reader,
                         .window = window_of_options(options),
                         .scale = (uint64_t)((second + ticks_per_second - 1) / ticks_per_second),
                         .threads = {reader},
                         .known = NEW_ZEROED(KnownCall, KNOWN_CALLS)};
    profile_add_metric(reader->profile, METRIC_TIME,
                       (Measure){.unit = "ns", .quantity = QUANTITY_TIME, .amount = 1});
    profile_add_metric(reader->profile, METRIC_ENTRIES, (Measure){.unit = "calls"});
    if (!window_refuse_markers(reader))
        return false;
    if (!options->instr_map)
        return true;
    reader->profile->program =
        arena_copy(&reader->profile->storage, slice_basename(slice_of(options->instr_map)));
    return xray_map_load(&calls->map, options->instr_map, reader->log);
}

void xray_calls_free(XrayCalls *calls) {
    for (size_t i = 0; i < calls->stacks.count; i++)
        free(calls->stacks.items[i].open.items);
    free(calls->stacks.items);
    free(calls->known);
    xray_map_free(&calls->map);
    threads_finish(&calls->threads);
    *calls = (XrayCalls){0};
}

/* Processors' clocks can disagree slightly, so time is held still where it would run backwards. */
static inline uint64_t time_of(const XrayCalls *calls, const CallStack *stack, uint64_t clock) {
    uint64_t ticks = clock > calls->origin ? clock - calls->origin : 0;
    uint64_t time = (uint64_t)((Wide)ticks * calls->scale >> SCALE_BITS);
    return time > stack->time ? time : stack->time;
}

/* Even a stretch of no length is recorded, so that every call is in the timeline. */
static inline bool charge(XrayCalls *calls, uint32_t thread, CallStack *stack, uint64_t time) {
    uint64_t start = stack->time > calls->window.start ? stack->time : calls->window.start;
    uint64_t end = time < calls->window.end ? time : calls->window.end;
    stack->time = time;
    if (stack->open.count == 1 || start > end)
        return true;
    NodeId node = ARRAY_LAST(stack->open).node;
    if (calls->reader->options->wants_order)
        threads_add_stretch(&calls->threads, thread,
                            (Stretch){start, end, end - start, node, stack->continued});
    return reader_add(calls->reader, node, METRIC_TIME, end - start);
}

static bool learn_call(XrayCalls *calls, KnownCall *known, OpenCall caller, uint32_t function,
                       size_t depth) {
    Reader *reader = calls->reader;
    FrameId frame = xray_map_frame(&calls->map, reader, function);
    *known =
        (KnownCall){caller.node, trie_child(&reader->profile->trie, caller.node, frame), function};
    return reader_check_depth(reader, depth) && !log_failed(reader->log);
}

/* An exception leaves calls without exits, and they end with the first outer one that has its own.
 * An exit without an entry is of a call from before the log began, which is outside them all. */
static size_t count_after_unusual_exit(XrayCalls *calls, const OpenCall *open, size_t count,
                                       uint32_t function) {
    size_t depth = count - 1;
    while (depth && open[depth].function != function)
        depth--;
    calls->unmatched_exits += !depth;
    return depth ? depth : 1;
}

/* Entries and exits come in no order that a processor can predict, and a branch between the two
 * costs as much as all the rest. So an exit goes through an entry's steps, to no effect. */
static inline bool enter_or_leave(XrayCalls *calls, CallStack *stack, const XrayRecord *record) {
    uint32_t function = record->function;
    uint32_t is_entry = (record->kind == XRAY_ENTER) | (record->kind == XRAY_ENTER_WITH_ARGUMENT);
    uint32_t entry_mask = 0 - is_entry;
    OpenCall top = ARRAY_LAST(stack->open);
    uint32_t slot = (top.node * CALLER_STRIDE + function) % KNOWN_CALLS;
    KnownCall *known = &calls->known[slot & entry_mask];
    uint32_t mismatch = (((known->caller ^ top.node) | (known->function ^ function)) & entry_mask) |
                        ((top.function ^ function) & ~entry_mask);
    stack->continued = (top.node & entry_mask) | (NODE_NONE & ~entry_mask);
    if (mismatch && !is_entry) {
        stack->open.count =
            count_after_unusual_exit(calls, stack->open.items, stack->open.count, function);
        return true;
    }
    if (mismatch && !learn_call(calls, known, top, function, stack->open.count))
        return false;
    stack->open.items[stack->open.count] = (OpenCall){known->callee, function};
    stack->open.count += 2 * (size_t)is_entry - 1;
    return reader_add(calls->reader, known->callee, METRIC_ENTRIES,
                      is_entry & window_holds(calls->window, stack->time));
}

bool xray_calls_follow(XrayCalls *calls, uint32_t thread_id, const XrayRecord *records,
                       size_t count) {
    uint32_t thread = threads_find(&calls->threads, "thread", thread_id);
    if (thread == calls->stacks.count) {
        ARRAY_PUSH(calls->stacks, (CallStack){0});
        ARRAY_PUSH(calls->stacks.items[thread].open,
                   (OpenCall){threads_root(&calls->threads, thread), 0});
    }
    ARRAY_RESERVE(calls->stacks.items[thread].open, calls->stacks.items[thread].open.count + count);
    CallStack stack = calls->stacks.items[thread]; /* a copy can stay in registers */
    bool going = true;
    for (const XrayRecord *record = records; going && record < records + count; record++)
        going = charge(calls, thread, &stack, time_of(calls, &stack, record->clock)) &&
                enter_or_leave(calls, &stack, record);
    calls->stacks.items[thread] = stack;
    return going;
}

bool xray_calls_report(XrayCalls *calls) {
    Reader *reader = calls->reader;
    if (!calls->stacks.count)
        return READER_ERROR(reader, "the XRay log has no calls; " XRAY_RECORDING_ADVICE);
    uint64_t unfinished = 0;
    uint64_t latest = 0;
    for (size_t i = 0; i < calls->stacks.count; i++) {
        const CallStack *stack = &calls->stacks.items[i];
        unfinished += stack->open.count - 1;
        latest = stack->time > latest ? stack->time : latest;
    }
    if (unfinished)
        profile_notice_loss(
            reader->profile,
            "Partial: the log ends inside %s call%s, timed up to the thread's last record.",
            number_grouped(unfinished, 0).text, unfinished == 1 ? "" : "s");
    if (calls->unmatched_exits)
        profile_notice_loss(
            reader->profile,
            "Partial: the log begins inside %s call%s, whose callees are shown as roots.",
            number_grouped(calls->unmatched_exits, 0).text, calls->unmatched_exits == 1 ? "" : "s");
    if (!calls->map.path) {
        log_warning(reader->log, input_place(reader->input),
                    "functions are shown by number; name them with --instr-map PROGRAM");
        profile_notice(reader->profile, "Functions are shown by number; --instr-map names them.");
    }
    return window_report(reader, calls->window, latest);
}
