#include "read/xray/calls.h"

#include "read/metrics.h"
#include "read/range.h"

enum { SCALE_BITS = 48, KNOWN_CALLS = 1 << 16, CALLER_STRIDE = 40503, TRACKS_PER_THREAD = 2 };

typedef struct {
    NodeId node;
    uint32_t function;
} OpenCall;

typedef struct CallStack {
    ARRAY(OpenCall) open; /* the first stands for the thread itself */
    uint64_t time;        /* of the latest record */
    TrackId times, entries;
} CallStack;

/* A cache from a caller's node and a function's id to the callee's node. */
typedef struct KnownCall {
    NodeId caller, callee;
    uint32_t function;
} KnownCall;

/* Rounding up keeps a whole number of nanoseconds from coming out as one less. */
void xray_calls_set_rate(XrayCalls *calls, uint64_t ticks_per_second) {
    Wide second = (Wide)1000000000 << SCALE_BITS;
    calls->scale = (uint64_t)((second + ticks_per_second - 1) / ticks_per_second);
}

bool xray_calls_open(XrayCalls *calls, Reader *reader, uint64_t ticks_per_second) {
    const ReadOptions *options = reader->options;
    *calls = (XrayCalls){.reader = reader,
                         .recorder = recorder_new(reader),
                         .time = profile_add_column(reader->profile, &metric_nanoseconds, 0),
                         .known = NEW_ZEROED(KnownCall, KNOWN_CALLS)};
    xray_calls_set_rate(calls, ticks_per_second);
    calls->entries = profile_add_column(reader->profile, &metric_entries, 0);
    calls->recorder.lacks_zero = !range_is_given(options);
    if (!options->instr_map)
        return true;
    reader->profile->program =
        arena_copy(&reader->profile->storage, slice_basename(slice_of(options->instr_map)));
    xray_map_notice_age(options->instr_map, reader);
    return xray_map_load(&calls->map, options->instr_map, reader->log);
}

void xray_calls_free(XrayCalls *calls) {
    for (size_t i = 0; i < calls->stacks.count; i++)
        free(calls->stacks.items[i].open.items);
    free(calls->stacks.items);
    free(calls->known);
    xray_map_free(&calls->map);
    recorder_finish(&calls->recorder);
    *calls = (XrayCalls){0};
}

/* Processors' clocks can disagree slightly, so time is held still where it would run backwards. */
static inline uint64_t time_of(const XrayCalls *calls, const CallStack *stack, uint64_t clock) {
    uint64_t ticks = clock > calls->origin ? clock - calls->origin : 0;
    uint64_t time = (uint64_t)((Wide)ticks * calls->scale >> SCALE_BITS);
    return time > stack->time ? time : stack->time;
}

/* Time outside every call is no cost. A sample without any keeps the calls around it apart. */
static inline bool charge(XrayCalls *calls, CallStack *stack, uint64_t time) {
    Range stretch = {stack->open.count > 1 ? stack->time : time, time};
    stack->time = time;
    return recorder_add_stretch(&calls->recorder, stack->times, stretch,
                                ARRAY_LAST(stack->open).node);
}

static bool learn_call(XrayCalls *calls, KnownCall *known, const CallStack *stack,
                       uint32_t function) {
    Reader *reader = calls->reader;
    OpenCall caller = ARRAY_LAST(stack->open);
    size_t depth = stack->open.count;
    if (depth > 1)
        xray_map_check_callee(&calls->map, reader, stack->open.items[1].function, function);
    FrameId frame = xray_map_frame(&calls->map, reader, function);
    *known =
        (KnownCall){caller.node, trie_child(&reader->profile->trie, caller.node, frame), function};
    return reader_check_depth(reader, depth) && !log_failed(reader->log);
}

static inline bool enter(XrayCalls *calls, CallStack *stack, uint32_t function) {
    OpenCall top = ARRAY_LAST(stack->open);
    KnownCall *known = &calls->known[(top.node * CALLER_STRIDE + function) % KNOWN_CALLS];
    bool is_known = known->caller == top.node && known->function == function;
    if (!is_known && !learn_call(calls, known, stack, function))
        return false;
    stack->open.items[stack->open.count++] = (OpenCall){known->callee, function};
    return recorder_add_instant(&calls->recorder, stack->entries, stack->time, known->callee, 1);
}

/* An exception leaves calls without exits, and they end with the first outer one that has its own.
 * An exit without an entry is of a call from before the log began, which is outside them all. */
static inline void leave(XrayCalls *calls, CallStack *stack, uint32_t function) {
    size_t depth = stack->open.count - 1;
    while (depth && stack->open.items[depth].function != function)
        depth--;
    calls->unmatched_exits += !depth;
    stack->open.count = depth ? depth : 1;
}

static CallStack *stack_of_thread(XrayCalls *calls, uint32_t id) {
    Thread thread = {"thread", id};
    TrackId times = recorder_track(&calls->recorder, thread, calls->time, TIMING_SPREAD);
    size_t index = times / TRACKS_PER_THREAD;
    if (index == calls->stacks.count) {
        TrackId entries = recorder_track(&calls->recorder, thread, calls->entries, TIMING_INSTANT);
        ARRAY_PUSH(calls->stacks, (CallStack){.times = times, .entries = entries});
        ARRAY_PUSH(calls->stacks.items[index].open,
                   (OpenCall){recorder_root(&calls->recorder, times), 0});
    }
    return &calls->stacks.items[index];
}

bool xray_calls_follow(XrayCalls *calls, uint32_t thread_id, const XrayRecord *records,
                       size_t count) {
    CallStack *stack = stack_of_thread(calls, thread_id);
    ARRAY_RESERVE(stack->open, stack->open.count + count);
    for (const XrayRecord *record = records; record < records + count; record++) {
        if (!xray_map_allows(&calls->map, record->function, record->kind) &&
            !xray_map_refuse_kind(&calls->map, calls->reader, record->function, record->kind))
            return false;
        if (!charge(calls, stack, time_of(calls, stack, record->clock)))
            return false;
        if (record->kind == XRAY_EXIT || record->kind == XRAY_TAIL_EXIT)
            leave(calls, stack, record->function);
        else if (!enter(calls, stack, record->function))
            return false;
    }
    return true;
}

bool xray_calls_report(XrayCalls *calls) {
    Reader *reader = calls->reader;
    if (!calls->stacks.count)
        return READER_ERROR(reader, "the XRay log has no calls; " XRAY_RECORDING_ADVICE);
    uint64_t unfinished = 0;
    for (size_t i = 0; i < calls->stacks.count; i++)
        unfinished += calls->stacks.items[i].open.count - 1;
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
    return true;
}
