/* GHC's eventlog. This hands each event to the part that understands it, and itself reads the time
 * samples of `+RTS -p -l` and what describes the run. */
#include "base/bytes.h"
#include "read/activity/activity.h"
#include "read/eventlog/heap.h"
#include "read/eventlog/markers.h"
#include "read/eventlog/ticky_events.h"
#include "read/formats.h"
#include "read/metrics.h"

enum { CAPABILITY_SET_SIZE = 4, TIME_SAMPLE_DEPTH_AT = 12 };

#define TIME_ADVICE "build with `-prof -fprof-late` and run with `+RTS -p -l`"

typedef struct {
    Reader *reader;
    EventScan scan;
    Recorder recorder;
    CentreStacks stacks;
    HeapEvents heap;
    Activity activity;
    TickyEvents ticky;
    Column *ticks; /* NULL until there is a time sample */
} Eventlog;

static void read_program(Eventlog *log, Slice payload) {
    Profile *profile = log->reader->profile;
    Slice arguments = slice_drop(payload, CAPABILITY_SET_SIZE);
    profile->program = arena_copy(&profile->storage, slice_basename(slice_split(&arguments, '\0')));
}

static bool read_time_sample(Eventlog *log, const Event *event) {
    Slice stack;
    if (!centre_stacks_find(event->payload, TIME_SAMPLE_DEPTH_AT, &stack))
        return false;
    if (!log->ticks)
        log->ticks = profile_add_column(log->reader->profile, &metric_ticks, 0);
    if (!recorder_wants(&log->recorder, event->time))
        return true;
    Thread capability = {"capability", big_32(event->payload.data)};
    TrackId track = recorder_track(&log->recorder, capability, log->ticks, TIMING_INSTANT);
    NodeId node = centre_stacks_node(&log->stacks, recorder_root(&log->recorder, track), stack);
    return recorder_add_instant(&log->recorder, track, event->time, node, 1);
}

static bool read_interval(Eventlog *log, Slice payload) {
    if (payload.size < sizeof(uint64_t))
        return false;
    log->recorder.interval = big_64(payload.data);
    return true;
}

static bool read_heap_size(Eventlog *log, const Event *event) {
    if (event->payload.size < CAPABILITY_SET_SIZE + sizeof(uint64_t))
        return false;
    recorder_add_heap_size(&log->recorder, event->time,
                           big_64(event->payload.data + CAPABILITY_SET_SIZE));
    return true;
}

/* False if the event is malformed. */
static bool read_event(Eventlog *log, const Event *event) {
    switch (event->tag) {
    case EVENT_TIME_SAMPLE:
        return read_time_sample(log, event);
    case EVENT_COST_CENTRE:
        return centre_stacks_define(&log->stacks, event->payload);
    case EVENT_PROFILE_BEGIN:
        return read_interval(log, event->payload);
    case EVENT_HEAP_SIZE:
        return read_heap_size(log, event);
    case EVENT_MARKER:
        if (!activity_owns_marker(event->payload))
            recorder_add_marker(&log->recorder, event->time, event->payload);
        return true;
    case EVENT_TICKY_COUNTER:
    case EVENT_TICKY_SAMPLE:
        return ticky_events_read(&log->ticky, event);
    case EVENT_PROGRAM_ARGUMENTS:
        read_program(log, event->payload);
        return true;
    default:
        if (heap_events_take(event->tag))
            return heap_events_read(&log->heap, event);
        activity_note(&log->activity, event);
        return true;
    }
}

static bool read_events(Eventlog *log) {
    static const EventTag wanted[] = {
        EVENT_TIME_SAMPLE,       HEAP_EVENTS,         EVENT_COST_CENTRE,
        EVENT_PROFILE_BEGIN,     EVENT_MARKER,        EVENT_HEAP_SIZE,
        EVENT_PROGRAM_ARGUMENTS, EVENT_TICKY_COUNTER, EVENT_TICKY_SAMPLE};
    if (!event_scan_open(&log->scan, log->reader, wanted, COUNT_OF(wanted)))
        return false;
    activity_watch(&log->activity);
    for (Event event; event_scan_next(&log->scan, &event);)
        if (!read_event(log, &event))
            event_scan_reject(&log->scan, "an event's fields do not fit it");
    return !log_failed(log->reader->log) && heap_events_deliver(&log->heap, &log->scan);
}

static bool check_completeness(Eventlog *log) {
    Reader *reader = log->reader;
    bool has_samples = log->ticks || log->heap.keeper.has_census || log->activity.has_steps ||
                       log->ticky.has_samples;
    bool wants_time = !has_samples || reader_is_asked_for(reader, METRIC_TIME);
    if (!has_samples && log->heap.is_profiled)
        return READER_ERROR(reader, "the eventlog has no census; " CENSUS_ADVICE);
    if (wants_time && !event_scan_lists(&log->scan, EVENT_TIME_SAMPLE))
        return READER_ERROR(reader, "this eventlog is from a GHC before 8.10, which writes no time "
                                    "samples; draw the .prof file that `+RTS -P` writes");
    if (!has_samples && log->scan.stops_early)
        return READER_ERROR(reader, "the eventlog stops before its first sample; run the program "
                                    "with `+RTS -p -l`, and let it finish or stop it with Ctrl-C");
    if (!has_samples)
        return READER_ERROR(reader, "the eventlog has no samples, threads or collections; run with "
                                    "a plain `+RTS -l` for those, or " TIME_ADVICE
                                    ", or with `+RTS -hT -l` for --live");
    if (reader->options->per_thread &&
        (reader->options->metric ? reader_is_asked_for(reader, METRIC_LIVE)
                                 : !log->ticks && log->heap.keeper.has_census))
        log_warning(reader->log, input_place(reader->input), PER_THREAD_WARNING);
    return true;
}

static void report_early_stop(Reader *reader) {
    log_warning(reader->log, input_place(reader->input),
                "the eventlog stops early, as when a program is killed or still running; "
                "its last samples are missing");
    profile_notice_loss(reader->profile, "Partial: the eventlog stops early, at %s.",
                        number_duration((double)reader->duration).text);
}

static bool read_eventlog(Reader *reader) {
    Eventlog log = {.reader = reader, .recorder = recorder_new(reader), .stacks = {reader}};
    log.heap = heap_events_new(&log.recorder, &log.stacks);
    log.ticky.recorder = &log.recorder;
    activity_open(&log.activity, reader, &log.scan);
    bool going = read_events(&log) && check_completeness(&log) && ticky_events_place(&log.ticky);
    ticky_events_free(&log.ticky);
    if (log.ticks)
        metric_set_tick(log.ticks->metric, log.recorder.interval);
    heap_events_free(&log.heap);
    recorder_finish(&log.recorder);
    going = going && centre_stacks_resolve(&log.stacks) && activity_read(&log.activity);
    if (going && log.scan.stops_early)
        report_early_stop(reader);
    activity_close(&log.activity);
    event_scan_close(&log.scan);
    centre_stacks_free(&log.stacks);
    return going;
}

static bool detect_eventlog(Slice head) {
    return slice_starts_with(head, EVENTLOG_SIGNATURE "hetb") ||
           slice_equals(head, slice_take(SLICE(EVENTLOG_SIGNATURE "hetb"), head.size));
}

#define ONLY_IN_REPORTS                                                                            \
    "draw the .prof file that `+RTS -P` writes, or build with `-ticky` and run with `+RTS -lT`"

static const Advice advice[] = {
    {METRIC_TIME, TIME_ADVICE},
    {METRIC_ALLOC, ONLY_IN_REPORTS},
    {METRIC_ENTRIES, ONLY_IN_REPORTS},
    {METRIC_LIVE, "run with `+RTS -hT -l`, and add `-i0.01` if the run is short"},
    {METRIC_RUNNING, "run with a plain `+RTS -l`"},
    {METRIC_BLOCKED,
     "no thread waited, or the run lacked the scheduler events of a plain `+RTS -l`"},
    {NULL, NULL},
};

const Format eventlog_format = {
    "eventlog", detect_eventlog,        read_eventlog,
    advice,     .has_timestamps = true, .find_markers = eventlog_find_markers};
