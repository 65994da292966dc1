#include "read/activity/activity.h"

#include "read/activity/findings.h"

/* Beside the metric that is drawn, these two get this part of the samples that it may have. */
enum { SIDE_SHARE = 8 };

void activity_open(Activity *activity, Reader *reader, EventScan *scan) {
    *activity = (Activity){reader, scan, step_names_new(),
                           .open_spans = NEW_ZEROED(Steps, MOST_CAPABILITIES)};
    feeds_open(&activity->feeds, reader, scan, &activity->names);
}

void activity_watch(Activity *activity) {
    static const EventTag wanted[] = {EVENT_BLOCK,      EVENT_THREAD_LABEL, EVENT_MESSAGE,
                                      EVENT_RUN_THREAD, EVENT_STOP_THREAD,  EVENT_GC_START,
                                      EVENT_SYNC_BEGIN, EVENT_SYNC_END};
    event_scan_want(activity->scan, wanted, COUNT_OF(wanted));
    activity->scan->watcher = (EventWatcher){feeds_note_events, &activity->feeds};
}

void activity_close(Activity *activity) {
    for (size_t i = 0; i < MOST_CAPABILITIES; i++)
        free(activity->open_spans[i].items);
    free(activity->open_spans);
    feeds_close(&activity->feeds);
    labels_free(&activity->labels);
    step_names_free(&activity->names);
}

static void note_block(Activity *activity, uint64_t time) {
    uint16_t capability = activity->scan->capability;
    if (capability < MOST_CAPABILITIES)
        feeds_note_block(&activity->feeds, capability, time);
    else if (capability != GLOBAL_BUFFER)
        event_scan_reject(activity->scan, "a block's capability is past the limit of 1,024");
}

static void note_span(Activity *activity, Step step) {
    Steps *open = &activity->open_spans[activity->scan->capability];
    activity->has_steps |= step.kind == STEP_OPEN;
    if (activity->has_threads)
        return;
    if (step.kind == STEP_OPEN && open->count <= DEEPEST_CONTEXT) {
        ARRAY_PUSH(*open, step);
    } else if (step.kind == STEP_CLOSE && open->count) {
        Step innermost = ARRAY_POP(*open);
        activity->spans_overlap |= innermost.subject != step.subject;
    }
}

static void note_step(Activity *activity, EventTag tag, Step step) {
    if (step.kind == STEP_OPEN || step.kind == STEP_CLOSE) {
        note_span(activity, step);
    } else if (step.kind == STEP_RUN || step.kind == STEP_STOP || step.kind == STEP_GC_START) {
        activity->has_steps = true;
        activity->has_threads |= step.kind != STEP_GC_START;
        event_scan_pass_over(activity->scan, tag); /* one of each tells enough */
    }
}

void activity_note(Activity *activity, const Event *event) {
    if (event->tag == EVENT_BLOCK)
        note_block(activity, event->time);
    bool tells_nothing_new = activity->has_threads && slice_starts_with(event->payload, "STOP ");
    Step step;
    if (tells_nothing_new || !step_of_event(&activity->names, event, &step))
        return;
    if (step.kind == STEP_LABEL)
        labels_add(&activity->labels, step.subject, step.detail);
    else if (activity->scan->capability < MOST_CAPABILITIES)
        note_step(activity, event->tag, step);
    else if (step.kind == STEP_SYNC_START || step.kind == STEP_SYNC_END)
        feeds_note_global(&activity->feeds, step);
}

/* Whether the metric that will be shown is one that the profile already has. */
static bool is_beside_another(const Reader *reader) {
    const Profile *profile = reader->profile;
    const char *asked = reader->options->metric;
    for (size_t i = 0; i < profile->columns.count; i++) {
        const Column *column = profile->columns.items[i];
        if (column->total && (!asked || metric_is(column->metric, asked)))
            return true;
    }
    return false;
}

bool activity_read(Activity *activity) {
    Reader *reader = activity->reader;
    size_t max_samples = reader->options->max_samples;
    bool is_beside = is_beside_another(reader);
    bool offers_metrics = max_samples && max_samples != ALL_SAMPLES;
    if (!activity->has_steps || (is_beside && (!offers_metrics || activity->feeds.replay.error)))
        return true;
    if (!feeds_rewind(&activity->feeds))
        return false;
    uint64_t duration = reader->duration;
    Schedule schedule = {recorder_new(reader)};
    schedule.recorder.bins.limit = is_beside ? max_samples / SIDE_SHARE + 1 : max_samples;
    schedule_open(&schedule, &activity->feeds, &activity->labels, activity->has_threads);
    schedule.contexts.is_flat = !activity->has_threads && activity->spans_overlap;
    schedule_follow(&schedule, &activity->feeds, activity->scan->stops_early);
    findings_report(&schedule);
    schedule_free(&schedule);
    recorder_finish(&schedule.recorder);
    reader->duration = duration > reader->duration ? duration : reader->duration;
    return !log_failed(reader->log);
}
