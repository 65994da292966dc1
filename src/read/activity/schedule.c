#include "read/activity/schedule.h"

#include "read/activity/ledger.h"

#define NANOSECONDS .unit = "ns", .quantity = QUANTITY_TIME, .amount = 1

static const Metric metric_running = {METRIC_RUNNING, .title = "Running", NANOSECONDS};
static const Metric metric_blocked = {METRIC_BLOCKED, .title = "Blocked", NANOSECONDS,
                                      .has_bands = true};

enum { BATCH_SIZE = 256, CACHED_THREADS = 10000 };

void schedule_open(Schedule *schedule, const Feeds *feeds, const Labels *labels, bool has_threads) {
    Recorder *recorder = &schedule->recorder;
    Profile *profile = recorder->reader->profile;
    schedule->labels = labels;
    schedule->contexts = contexts_new(profile, feeds->names);
    schedule->threads = threads_new();
    schedule->running = profile_add_column(profile, &metric_running, 0);
    /* GHC's passes have colours of their own, and a chart wants the overview's whole width. */
    schedule->running->metric->has_bands =
        !step_names_have_passes(feeds->names) && !recorder->reader->options->wants_order;
    schedule->collector = ledger_built_in(schedule, SLICE("GC"));
    ContextId context = has_threads ? CONTEXT_NONE : contexts_unknown_thread(&schedule->contexts);
    if (has_threads) {
        schedule->idle = ledger_built_in(schedule, SLICE("IDLE"));
        schedule->blocked = profile_add_column(profile, &metric_blocked, 0);
        schedule->waits = recorder_track(recorder, (Thread){0}, schedule->blocked, TIMING_SPREAD);
    }
    ARRAY_PUSH(schedule->capabilities, (Capability){0});
    for (const Feed *feed = feeds->all.items + 1; feed < ARRAY_END(feeds->all); feed++) {
        Thread thread = {"capability", feed->capability};
        TrackId track = recorder_track(recorder, thread, schedule->running, TIMING_SPREAD);
        ARRAY_PUSH(schedule->capabilities,
                   (Capability){track, .since = feed->blocks.start, .context = context});
    }
}

void schedule_free(Schedule *schedule) {
    contexts_free(&schedule->contexts);
    threads_free(&schedule->threads);
    free(schedule->capabilities.items);
    free(schedule->listeners.items);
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
        ledger_record(schedule, schedule->waits, (Range){thread->since, time}, waiting->node);
    thread->reason = REASON_NONE;
}

static inline void begin_turn(Capability *capability, const LiveThread *thread) {
    capability->doing = DOING_THREAD;
    capability->has_stepped = true;
    capability->thread = thread->id;
    capability->context = thread->context;
}

ALWAYS_INLINE void run_thread(Schedule *schedule, Capability *capability, Step step) {
    ledger_advance(schedule, capability, step.time);
    LiveThread *thread = find_thread(schedule, step.subject);
    if (thread->reason)
        end_wait(schedule, thread, step.time);
    begin_turn(capability, thread);
}

static inline void stop_thread(Schedule *schedule, Capability *capability, Step step) {
    if (!capability->has_stepped) /* the log began while this thread was running */
        begin_turn(capability, find_thread(schedule, step.subject));
    ledger_advance(schedule, capability, step.time);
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
        ledger_advance(schedule, capability, step.time);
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
        collection_start(schedule, capability, step.time);
        break;
    case STEP_GC_END:
        ledger_advance(schedule, capability, step.time);
        break;
    case STEP_GENERATION:
        collection_hear_generation(schedule, capability, step.detail);
        break;
    case STEP_SYNC_START:
        schedule->sync_start = step.time;
        break;
    case STEP_SYNC_END:
        collection_end_sync(schedule, step.time);
        break;
    }
}

static void finish(Schedule *schedule, const Feeds *feeds, uint64_t last_step, bool stops_early) {
    Range extent = {last_step, last_step};
    uint64_t all_known = last_step;
    for (size_t i = 1; i < schedule->capabilities.count; i++) {
        Capability *capability = &schedule->capabilities.items[i];
        Range blocks = feeds->all.items[i].blocks;
        uint64_t end =
            stops_early ? earlier(last_step, later(capability->since, blocks.end)) : last_step;
        ledger_advance(schedule, capability, end);
        collection_settle(schedule, capability);
        extent.start = earlier(extent.start, blocks.start);
        all_known = earlier(all_known, end);
    }
    for (size_t at = 0; at <= schedule->threads.mask; at++)
        if (schedule->threads.slots[at].reason)
            end_wait(schedule, &schedule->threads.slots[at], all_known);
    recorder_wants(&schedule->recorder, extent.start);
    recorder_wants(&schedule->recorder, extent.end);
    schedule->totals.elapsed = ledger_length_in_range(schedule, extent);
}

void schedule_follow(Schedule *schedule, Feeds *feeds, bool stops_early) {
    FeedStep batch[BATCH_SIZE];
    uint64_t last_step = 0;
    for (size_t count; !log_failed(schedule->recorder.reader->log) &&
                       (count = feeds_take(feeds, batch, BATCH_SIZE));) {
        for (size_t i = 0; schedule->threads.count > CACHED_THREADS && i < count; i++)
            threads_prefetch(&schedule->threads, batch[i].step.subject);
        for (const FeedStep *next = batch; next < batch + count; next++)
            take_step(schedule, &schedule->capabilities.items[next->feed], next->step);
        last_step = later(last_step, batch[count - 1].step.time);
    }
    finish(schedule, feeds, last_step, stops_early);
}
