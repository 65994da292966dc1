/* GHC's eventlog: time samples from `+RTS -p -l`, and heap censuses from `+RTS -hc -l`.
 *
 * A stack is a list of cost centre numbers, which may be defined anywhere in the log. So stacks are
 * counted as the bytes that they are, and each distinct one is named once, at the end. */
#include "base/intern.h"
#include "base/writer.h"
#include "io/bytes.h"
#include "read/eventlog/markers.h"
#include "read/eventlog/scan.h"
#include "read/formats.h"
#include "read/prof/report.h"
#include "read/threads.h"

/* The runtime keeps this many frames from the leaf, and does not say whether there were more. */
enum { DEEPEST_STACK = 255 };
#define CUT_LABEL "(stack cut at 255 frames)"

enum { ID_SIZE = 4, TIME_SAMPLE_DEPTH_AT = 12, HEAP_SAMPLE_BYTES_AT = 1, HEAP_SAMPLE_DEPTH_AT = 9 };

#define TIME_ADVICE "build with `-prof -fprof-auto` and run with `+RTS -p -l`"

typedef struct {
    uint64_t time, bytes;
    Writer samples; /* their payloads, one after another */
} Census;

typedef struct {
    Reader *reader;
    EventScan scan;
    Window window;
    Threads capabilities;
    Interner ids;          /* of cost centres */
    ARRAY(FrameId) frames; /* by position in `ids` */
    Interner stacks;       /* each with its capability, if those are kept apart */
    ARRAY(uint64_t) ticks; /* by position in `stacks` */
    Census census, largest;
    uint64_t census_count; /* within the window */
    uint64_t interval, latest;
    bool has_time_samples, has_heap_samples;
} Eventlog;

static bool read_program(Eventlog *log, Slice payload) {
    Profile *profile = log->reader->profile;
    Slice arguments = slice_drop(payload, ID_SIZE);
    profile->program = arena_copy(&profile->storage, slice_basename(slice_split(&arguments, '\0')));
    return true;
}

static void define(Eventlog *log, Slice id, const Frame *frame) {
    if (intern(&log->ids, id, SLICE("")) == log->frames.count)
        ARRAY_PUSH(log->frames, frames_intern(&log->reader->profile->frames, frame));
}

static bool read_cost_centre(Eventlog *log, Slice payload) {
    Slice rest = slice_drop(payload, ID_SIZE);
    Frame frame = {.kind = FRAME_COST_CENTRE};
    frame.label = slice_split(&rest, '\0');
    frame.module = slice_split(&rest, '\0');
    if (!rest.size)
        return false;
    frame.source = slice_split(&rest, '\0');
    define(log, slice_take(payload, ID_SIZE), &frame);
    return true;
}

/* A sample ends in a byte for its depth, and that many ids. */
static inline bool find_stack(Slice payload, size_t depth_at, Slice *stack) {
    if (payload.size <= depth_at)
        return false;
    *stack =
        (Slice){payload.data + depth_at + 1, (size_t)ID_SIZE * byte_at(payload.data + depth_at)};
    return stack->size < payload.size - depth_at;
}

static uint32_t find_capability(Eventlog *log, Slice number) {
    return threads_find(&log->capabilities, "capability", big_32(number.data));
}

static bool read_time_sample(Eventlog *log, const Event *event) {
    const ReadOptions *options = log->reader->options;
    Slice stack;
    if (!find_stack(event->payload, TIME_SAMPLE_DEPTH_AT, &stack))
        return false;
    log->has_time_samples = true;
    if (!window_holds(log->window, event->time))
        return true;
    Slice capability = slice_take(event->payload, ID_SIZE);
    uint32_t index = intern(&log->stacks, stack, options->per_thread ? capability : SLICE(""));
    if (index == log->ticks.count)
        ARRAY_PUSH(log->ticks, 0);
    log->ticks.items[index]++;
    if (options->wants_order) /* the index stands in for the node, which does not exist yet */
        threads_add_sample(&log->capabilities, find_capability(log, capability), event->time, index,
                           1);
    return true;
}

/* Older runtimes do not mark the end of a census, so it lasts until the next begins. */
static void next_census(Eventlog *log, uint64_t time) {
    log->census_count += log->census.bytes > 0;
    if (log->census.bytes > log->largest.bytes) {
        Census smaller = log->largest;
        log->largest = log->census;
        log->census = smaller;
    }
    log->census.time = time;
    log->census.bytes = log->census.samples.size = 0;
}

static bool read_heap_sample(Eventlog *log, Slice payload) {
    Slice stack;
    if (!find_stack(payload, HEAP_SAMPLE_DEPTH_AT, &stack))
        return false;
    uint64_t bytes = big_64(payload.data + HEAP_SAMPLE_BYTES_AT);
    if (bytes > MAX_COST - log->census.bytes)
        return false;
    log->has_heap_samples = true;
    if (window_holds(log->window, log->census.time)) {
        log->census.bytes += bytes;
        write_slice(&log->census.samples, slice_between(payload.data, slice_end(stack)));
    }
    return true;
}

/* False if the event is malformed. */
static bool read_event(Eventlog *log, const Event *event) {
    switch (event->tag) {
    case EVENT_TIME_SAMPLE:
        return read_time_sample(log, event);
    case EVENT_HEAP_SAMPLE:
        return read_heap_sample(log, event->payload);
    case EVENT_CENSUS_BEGIN:
        next_census(log, event->time);
        return true;
    case EVENT_COST_CENTRE:
        return read_cost_centre(log, event->payload);
    case EVENT_PROFILE_BEGIN:
        if (event->payload.size >= sizeof log->interval)
            log->interval = big_64(event->payload.data);
        return event->payload.size >= sizeof log->interval;
    default:
        return read_program(log, event->payload);
    }
}

static bool read_events(Eventlog *log) {
    static const EventTag wanted[] = {EVENT_TIME_SAMPLE,   EVENT_HEAP_SAMPLE,
                                      EVENT_CENSUS_BEGIN,  EVENT_COST_CENTRE,
                                      EVENT_PROFILE_BEGIN, EVENT_PROGRAM_ARGUMENTS};
    if (!event_scan_open(&log->scan, log->reader, wanted, COUNT_OF(wanted)))
        return false;
    for (Event event; event_scan_next(&log->scan, &event);) {
        if (!read_event(log, &event))
            event_scan_reject(&log->scan, "an event's fields do not fit it");
        else if (event.time > log->latest)
            log->latest = event.time;
    }
    next_census(log, 0);
    return !log_failed(log->reader->log);
}

static FrameId frame_of_id(Eventlog *log, Slice id) {
    Reader *reader = log->reader;
    if (intern_find(&log->ids, id, SLICE("")) == INTERN_ABSENT) {
        Numeral number = number_plain(big_32(id.data), 0);
        reader_damage(reader, input_place(reader->input),
                      "a sample has cost centre %s, which the eventlog does not define",
                      number.text);
        Slice label = arena_format(&reader->profile->storage, "(cost centre %s)", number.text);
        define(log, id, &(Frame){.label = label, .kind = FRAME_SYNTHETIC});
    }
    return log->frames.items[intern_find(&log->ids, id, SLICE(""))];
}

/* The ids come leaf first and leave out MAIN. */
static NodeId node_of_stack(Eventlog *log, NodeId root, Slice stack) {
    Profile *profile = log->reader->profile;
    Frame main = {SLICE("MAIN"), SLICE("MAIN"), SLICE("<built-in>"), .kind = FRAME_COST_CENTRE};
    NodeId node = trie_child(&profile->trie, root, frames_intern(&profile->frames, &main));
    if (stack.size / ID_SIZE == DEEPEST_STACK)
        node = reader_synthetic_child(log->reader, node, CUT_LABEL);
    for (size_t end = stack.size; end; end -= ID_SIZE)
        node = trie_child(&profile->trie, node,
                          frame_of_id(log, (Slice){stack.data + end - ID_SIZE, ID_SIZE}));
    return node;
}

static void add_time_samples(Eventlog *log) {
    Profile *profile = log->reader->profile;
    NodeId *nodes = NEW_ZEROED(NodeId, log->ticks.count);
    for (size_t i = 0; i < log->ticks.count; i++) {
        InternKey key = log->stacks.keys.items[i];
        NodeId root = key.second.size
                          ? threads_root(&log->capabilities, find_capability(log, key.second))
                          : NODE_ROOT;
        nodes[i] = node_of_stack(log, root, key.first);
        trie_add(&profile->trie, nodes[i], METRIC_TIME, log->ticks.items[i]);
    }
    for (size_t i = 0; i < profile->timeline.lanes.count; i++) {
        Lane *lane = &profile->timeline.lanes.items[i];
        for (size_t sample = 0; sample < lane->stretches.count; sample++)
            lane->stretches.items[sample].node = nodes[lane->stretches.items[sample].node];
    }
    free(nodes);
    threads_widen_samples(&log->capabilities, log->interval);
    ghc_set_tick(profile, log->interval);
}

static void add_largest_census(Eventlog *log) {
    Reader *reader = log->reader;
    Slice rest = writer_contents(&log->largest.samples);
    for (Slice stack; find_stack(rest, HEAP_SAMPLE_DEPTH_AT, &stack);) {
        trie_add(&reader->profile->trie, node_of_stack(log, NODE_ROOT, stack), METRIC_LIVE,
                 big_64(rest.data + HEAP_SAMPLE_BYTES_AT));
        rest = slice_between(slice_end(stack), slice_end(rest));
    }
    Metric asked = reader->options->metric;
    if (!log->census_count || !(asked == METRIC_LIVE || !log->ticks.count))
        return;
    Numeral time = number_duration((double)log->largest.time);
    if (log->census_count == 1)
        profile_notice(reader->profile, "Live heap is the only census, taken at %s.", time.text);
    else
        profile_notice(reader->profile, "Live heap is the largest of %s censuses, taken at %s.",
                       number_grouped(log->census_count, 0).text, time.text);
    if (reader->options->per_thread)
        log_warning(reader->log, input_place(reader->input),
                    "--per-thread does not apply to the heap, which all capabilities share");
}

static bool check_completeness(Eventlog *log) {
    Reader *reader = log->reader;
    bool has_samples = log->has_time_samples || log->has_heap_samples;
    if (!has_samples && log->scan.stops_early)
        return READER_ERROR(reader, "the eventlog stops before its first sample; run the program "
                                    "with `+RTS -p -l`, and let it finish or stop it with Ctrl-C");
    if (!has_samples)
        return READER_ERROR(reader, "the eventlog has no samples; " TIME_ADVICE
                                    ", or with `+RTS -hc -l` for --live");
    if (log->scan.stops_early) {
        log_warning(reader->log, input_place(reader->input),
                    "the eventlog stops early, as when a program is killed or still running; "
                    "its last samples are missing");
        profile_notice_loss(reader->profile, "Partial: the eventlog stops early, at %s.",
                            number_duration((double)log->latest).text);
    }
    return true;
}

/* Then the advice on how to record it is of more use than a complaint about the window. */
static bool lacks_asked_metric(const Eventlog *log) {
    Metric asked = log->reader->options->metric;
    return (asked == METRIC_TIME && !log->has_time_samples) ||
           (asked == METRIC_LIVE && !log->has_heap_samples);
}

static void eventlog_free(Eventlog *log) {
    event_scan_close(&log->scan);
    interner_free(&log->ids);
    interner_free(&log->stacks);
    free(log->frames.items);
    free(log->ticks.items);
    writer_free(&log->census.samples);
    writer_free(&log->largest.samples);
}

static bool read_eventlog(Reader *reader) {
    Eventlog log = {.reader = reader, .capabilities = {reader}};
    profile_add_metric(reader->profile, METRIC_TIME, (Measure){.unit = "ticks"});
    profile_add_metric(reader->profile, METRIC_LIVE,
                       (Measure){.unit = "bytes", .quantity = QUANTITY_BYTES, .amount = 1});
    bool going =
        eventlog_find_window(reader, &log.window) && read_events(&log) && check_completeness(&log);
    if (going) {
        add_time_samples(&log);
        add_largest_census(&log);
    }
    threads_finish(&log.capabilities);
    going = going && (lacks_asked_metric(&log) || window_report(reader, log.window, log.latest));
    eventlog_free(&log);
    return going;
}

static bool detect_eventlog(Slice head) {
    return slice_starts_with(head, EVENTLOG_SIGNATURE "hetb") ||
           slice_equals(head, slice_take(SLICE(EVENTLOG_SIGNATURE "hetb"), head.size));
}

#define ONLY_IN_REPORTS "an eventlog lacks it; draw the .prof file that `+RTS -P` writes"

const Format eventlog_format = {
    "eventlog",
    detect_eventlog,
    read_eventlog,
    {
        [METRIC_TIME] = TIME_ADVICE,
        [METRIC_ALLOC] = ONLY_IN_REPORTS,
        [METRIC_ENTRIES] = ONLY_IN_REPORTS,
        [METRIC_LIVE] = "run with `+RTS -hc -l`, and add `-i0.01` if the run is short",
    },
    true,
};
