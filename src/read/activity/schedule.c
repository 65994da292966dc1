#include "read/activity/schedule.h"

#define NANOSECONDS .unit = "ns", .quantity = QUANTITY_TIME, .amount = 1

static const Metric metric_running = {METRIC_RUNNING, .title = "Running", NANOSECONDS};
static const Metric metric_blocked = {METRIC_BLOCKED, .title = "Blocked", NANOSECONDS,
                                      .has_bands = true};

enum { BATCH_SIZE = 256, CACHED_THREADS = 10000 };

static inline uint64_t later(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

static inline uint64_t earlier(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static NodeId runtime_node(Schedule *schedule, NodeId parent, Frame frame) {
    Profile *profile = schedule->contexts.profile;
    return trie_child(&profile->trie, parent, frames_intern(&profile->frames, &frame));
}

static NodeId built_in_node(Schedule *schedule, Slice name) {
    return runtime_node(schedule, NODE_ROOT, (Frame){name, name, .kind = FRAME_COST_CENTRE});
}

static NodeId collector_node(Schedule *schedule, Slice label) {
    return runtime_node(schedule, schedule->collector, (Frame){label, .kind = FRAME_COLLECTOR});
}

void schedule_open(Schedule *schedule, const Lanes *lanes, const Labels *labels, bool has_threads) {
    Recorder *recorder = &schedule->recorder;
    Profile *profile = recorder->reader->profile;
    schedule->labels = labels;
    schedule->contexts = contexts_new(profile, lanes->names);
    schedule->threads = threads_new();
    schedule->running = profile_add_column(profile, &metric_running, 0);
    schedule->collector = built_in_node(schedule, SLICE("GC"));
    ContextId context = has_threads ? CONTEXT_NONE : contexts_unknown_thread(&schedule->contexts);
    if (has_threads) {
        schedule->idle = built_in_node(schedule, SLICE("IDLE"));
        schedule->blocked = profile_add_column(profile, &metric_blocked, 0);
        schedule->waits = recorder_track(recorder, (Thread){0}, schedule->blocked, TIMING_SPREAD);
    }
    ARRAY_PUSH(schedule->capabilities, (Capability){0});
    for (const Lane *lane = lanes->all.items + 1; lane < ARRAY_END(lanes->all); lane++) {
        Thread thread = {"capability", lane->capability};
        TrackId track = recorder_track(recorder, thread, schedule->running, TIMING_SPREAD);
        ARRAY_PUSH(schedule->capabilities,
                   (Capability){track, .since = lane->blocks.start, .context = context});
    }
}

void schedule_free(Schedule *schedule) {
    contexts_free(&schedule->contexts);
    threads_free(&schedule->threads);
    free(schedule->capabilities.items);
    free(schedule->listeners.items);
}

static inline Context *context_at(const Schedule *schedule, ContextId id) {
    return &schedule->contexts.all.items[id];
}

/* The same stack under another root, for --per-thread. */
static NodeId graft(Trie *trie, NodeId root, NodeId node) {
    FrameId frames[UINT8_MAX];
    size_t count = 0;
    for (; node != NODE_ROOT; node = trie->nodes[node].parent)
        frames[count++] = trie->nodes[node].frame;
    while (count)
        root = trie_child(trie, root, frames[--count]);
    return root;
}

static inline uint64_t length_in_range(const Schedule *schedule, Range stretch) {
    Range range = schedule->recorder.reader->range;
    uint64_t start = later(stretch.start, range.start);
    return later(start, earlier(stretch.end, range.end)) - start;
}

/* Returns how much of the stretch counts. An overflow is left in the log. */
ALWAYS_INLINE uint64_t record(Schedule *schedule, TrackId track, Range stretch, NodeId node) {
    uint64_t length = length_in_range(schedule, stretch);
    NodeId root = recorder_root(&schedule->recorder, track);
    if (length && root != NODE_ROOT)
        node = graft(&schedule->contexts.profile->trie, root, node);
    if (length)
        recorder_add_stretch(&schedule->recorder, track, stretch, node);
    return length;
}

static void add_pause(Schedule *schedule, Range pause) {
    uint64_t length = length_in_range(schedule, pause);
    schedule->totals.paused += length;
    schedule->totals.longest_pause = later(schedule->totals.longest_pause, length);
}

static void settle_collection(Schedule *schedule, Capability *capability) {
    if (capability->is_unsettled)
        schedule->totals.collecting +=
            record(schedule, capability->track, capability->collection, capability->generation);
    capability->is_unsettled = false;
}

static void end_collection(Schedule *schedule, Capability *capability, Range stretch) {
    capability->collection = stretch;
    capability->is_unsettled = true;
    capability->doing = DOING_NOTHING;
    if (capability->is_leader)
        add_pause(schedule, stretch);
    capability->is_leader = false;
    if (!capability->is_listening)
        settle_collection(schedule, capability);
}

/* Accounts for the capability's time so far. That ends a collection, but not a thread's turn. */
ALWAYS_INLINE void advance(Schedule *schedule, Capability *capability, uint64_t time) {
    Range stretch = {capability->since, later(capability->since, time)};
    capability->since = stretch.end;
    if (capability->doing == DOING_GC)
        end_collection(schedule, capability, stretch);
    else if (capability->doing == DOING_THREAD || !schedule->blocked)
        schedule->totals.busy += record(schedule, capability->track, stretch,
                                        context_at(schedule, capability->context)->node);
    else
        record(schedule, capability->track, stretch, schedule->idle);
}

static void start_collection(Schedule *schedule, Capability *capability, uint64_t time) {
    advance(schedule, capability, time);
    settle_collection(schedule, capability);
    if (!capability->is_listening)
        ARRAY_PUSH(schedule->listeners, (uint32_t)(capability - schedule->capabilities.items));
    capability->doing = DOING_GC;
    capability->generation = schedule->collector;
    capability->is_listening = capability->has_stepped = schedule->has_collections = true;
}

static void hear_generation(Schedule *schedule, Capability *leader, uint16_t generation) {
    leader->is_leader = leader->doing == DOING_GC;
    if (leader->is_unsettled)
        add_pause(schedule, leader->collection);
    Numeral label = numeral_append(numeral_of("generation "), number_plain(generation, 0).text);
    NodeId node = collector_node(schedule, numeral_slice(&label));
    while (schedule->listeners.count) {
        Capability *listener = &schedule->capabilities.items[ARRAY_POP(schedule->listeners)];
        listener->generation = node;
        listener->is_listening = false;
        settle_collection(schedule, listener);
    }
}

/* The non-moving collector stops every capability from a thread of its own. */
static void end_sync(Schedule *schedule, uint64_t time) {
    Range pause = {schedule->sync_start, time};
    schedule->sync_start = 0;
    if (!pause.start)
        return;
    add_pause(schedule, pause);
    NodeId node = collector_node(schedule, SLICE("non-moving sync"));
    for (size_t i = 1; i < schedule->capabilities.count; i++) {
        Capability *capability = &schedule->capabilities.items[i];
        if (capability->doing != DOING_NOTHING)
            continue;
        advance(schedule, capability, pause.start);
        Range stretch = {capability->since, later(capability->since, time)};
        schedule->totals.collecting += record(schedule, capability->track, stretch, node);
        capability->since = stretch.end;
    }
}

ALWAYS_INLINE LiveThread *find_thread(Schedule *schedule, uint32_t id) {
    LiveThread *thread = threads_slot(&schedule->threads, id);
    if (thread->context != CONTEXT_NONE)
        return thread;
    ContextId context = contexts_thread(&schedule->contexts, labels_find(schedule->labels, id));
    return threads_add(&schedule->threads, id, context);
}

static void end_wait(Schedule *schedule, LiveThread *thread, uint64_t time) {
    ContextId id = contexts_waiting(&schedule->contexts, thread->context, thread->reason);
    Context *waiting = context_at(schedule, id);
    waiting->waited +=
        record(schedule, schedule->waits, (Range){thread->since, time}, waiting->node);
    thread->reason = REASON_NONE;
}

static inline void begin_turn(Capability *capability, const LiveThread *thread) {
    capability->doing = DOING_THREAD;
    capability->has_stepped = true;
    capability->thread = thread->id;
    capability->context = thread->context;
}

ALWAYS_INLINE void run_thread(Schedule *schedule, Capability *capability, Step step) {
    advance(schedule, capability, step.time);
    LiveThread *thread = find_thread(schedule, step.subject);
    if (thread->reason)
        end_wait(schedule, thread, step.time);
    begin_turn(capability, thread);
}

static inline void stop_thread(Schedule *schedule, Capability *capability, Step step) {
    if (!capability->has_stepped) /* the log began while this thread was running */
        begin_turn(capability, find_thread(schedule, step.subject));
    advance(schedule, capability, step.time);
    capability->doing = DOING_NOTHING;
    LiveThread *thread = find_thread(schedule, step.subject);
    if (step.detail == STATUS_FINISHED) {
        threads_remove(&schedule->threads, thread);
    } else if (!context_at(schedule, thread->context)->is_runtime) {
        *thread = (LiveThread){thread->id, thread->context, step.time & LATEST_STEP,
                               reason_of_status(step.detail)};
    }
}

/* Who wakes a thread tells what its MVar stood for. */
static void wake_thread(Schedule *schedule, const Capability *capability, uint32_t id) {
    LiveThread *thread = threads_slot(&schedule->threads, id);
    if (thread->reason != REASON_MVAR || thread->is_woken || capability->doing != DOING_THREAD)
        return;
    const Context *waker = context_at(schedule, capability->context);
    thread->is_woken = true;
    if (waker->wakes_after)
        thread->reason = waker->wakes_after;
    else if (waker->span != FRAME_NONE &&
             waker->span == context_at(schedule, thread->context)->span)
        thread->reason = REASON_LOCK;
}

/* False if the step changes nothing. */
static bool change_context(Schedule *schedule, Capability *capability, Step step) {
    ContextId context = contexts_after(&schedule->contexts, capability->context, step);
    if (context == capability->context)
        return false;
    if (capability->doing != DOING_GC)
        advance(schedule, capability, step.time);
    capability->context = context;
    return true;
}

static void mark_span(Schedule *schedule, Capability *capability, Step step) {
    if (schedule->blocked) {
        if (capability->doing == DOING_THREAD && change_context(schedule, capability, step))
            find_thread(schedule, capability->thread)->context = capability->context;
        return;
    }
    /* Nothing says when a thread moves, so its span may be open on another capability. */
    bool is_done = change_context(schedule, capability, step) || step.kind == STEP_OPEN;
    for (size_t i = 1; !is_done && i < schedule->capabilities.count; i++)
        is_done = change_context(schedule, &schedule->capabilities.items[i], step);
}

static void label_thread(Schedule *schedule, Capability *capability, Step step) {
    LiveThread *thread = threads_slot(&schedule->threads, step.subject);
    if (thread->context == CONTEXT_NONE)
        return;
    thread->context = contexts_after(&schedule->contexts, thread->context, step);
    if (capability->doing == DOING_THREAD && capability->thread == step.subject)
        change_context(schedule, capability, step);
}

ALWAYS_INLINE void take_step(Schedule *schedule, Capability *capability, Step step) {
    switch (step.kind) {
    case STEP_RUN:
        run_thread(schedule, capability, step);
        break;
    case STEP_STOP:
        stop_thread(schedule, capability, step);
        break;
    case STEP_WAKE:
        wake_thread(schedule, capability, step.subject);
        break;
    case STEP_LABEL:
        label_thread(schedule, capability, step);
        break;
    case STEP_OPEN:
    case STEP_CLOSE:
        mark_span(schedule, capability, step);
        break;
    case STEP_GC_START:
        start_collection(schedule, capability, step.time);
        break;
    case STEP_GC_END:
        advance(schedule, capability, step.time);
        break;
    case STEP_GENERATION:
        hear_generation(schedule, capability, step.detail);
        break;
    case STEP_SYNC_START:
        schedule->sync_start = step.time;
        break;
    case STEP_SYNC_END:
        end_sync(schedule, step.time);
        break;
    }
}

static void finish(Schedule *schedule, const Lanes *lanes, uint64_t last_step, bool stops_early) {
    Range extent = {last_step, last_step};
    uint64_t all_known = last_step;
    for (size_t i = 1; i < schedule->capabilities.count; i++) {
        Capability *capability = &schedule->capabilities.items[i];
        Range blocks = lanes->all.items[i].blocks;
        uint64_t end =
            stops_early ? earlier(last_step, later(capability->since, blocks.end)) : last_step;
        advance(schedule, capability, end);
        settle_collection(schedule, capability);
        extent.start = earlier(extent.start, blocks.start);
        all_known = earlier(all_known, end);
    }
    for (size_t at = 0; at <= schedule->threads.mask; at++)
        if (schedule->threads.slots[at].reason)
            end_wait(schedule, &schedule->threads.slots[at], all_known);
    recorder_wants(&schedule->recorder, extent.start);
    recorder_wants(&schedule->recorder, extent.end);
    schedule->totals.elapsed = length_in_range(schedule, extent);
}

void schedule_follow(Schedule *schedule, Lanes *lanes, bool stops_early) {
    LaneStep batch[BATCH_SIZE];
    uint64_t last_step = 0;
    for (size_t count; !log_failed(schedule->recorder.reader->log) &&
                       (count = lanes_take(lanes, batch, BATCH_SIZE));) {
        for (size_t i = 0; schedule->threads.count > CACHED_THREADS && i < count; i++)
            threads_prefetch(&schedule->threads, batch[i].step.subject);
        for (const LaneStep *next = batch; next < batch + count; next++)
            take_step(schedule, &schedule->capabilities.items[next->lane], next->step);
        last_step = later(last_step, batch[count - 1].step.time);
    }
    finish(schedule, lanes, last_step, stops_early);
}
