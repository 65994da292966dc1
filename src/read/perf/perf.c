/* The text of `perf script`. A sample is a heading, then frame lines from the leaf, then a blank
 * line. One recorded without -g is a single line that ends in its only frame. */
#include "read/formats.h"
#include "read/perf/collector.h"
#include "read/perf/detect.h"
#include "read/perf/events.h"
#include "read/perf/stack.h"
#include "read/range.h"
#include "read/recorder.h"
#include "read/replay.h"

/* Every idle CPU runs thread 0, so those are told apart by CPU. */
#define IDLE_CPU_ID ((uint64_t)1 << 32)

#define PREFIXED "other text, such as a log's time, comes before perf's on this line; remove it"

typedef enum { BETWEEN_SAMPLES, IN_SAMPLE, IN_SKIPPED_SAMPLE } State;

typedef struct {
    Column *column;
    Thread thread;
    uint64_t time, period;
} PerfSample;

typedef struct {
    Reader *reader;
    Recorder recorder;
    uint64_t zero; /* the earliest time, if --start or --end needs it */
    bool is_timed; /* by the first sample */
    PerfEvents events;
    PerfStack stack;
    uint64_t first_bare_heading; /* its line, or 0 */
    bool has_begun;              /* with the first sample */
    uint64_t chatter_lines, first_chatter;

    State state;
    PerfSample sample;
    FrameId command; /* FRAME_NONE if the heading has none */
    bool frame_is_in_heading, awaits_blank_line;
} Perf;

static bool add_sample(Perf *perf, const PerfSample *sample) {
    Trie *trie = &perf->reader->profile->trie;
    TrackId track = recorder_track(&perf->recorder, sample->thread, sample->column, TIMING_INSTANT);
    NodeId root = recorder_root(&perf->recorder, track);
    if (root != NODE_ROOT)
        ARRAY_PUSH(perf->stack.frames, trie->nodes[root].frame);
    NodeId node = perf_stack_walk(&perf->stack, trie);
    return perf->is_timed
               ? recorder_add_instant(&perf->recorder, track, sample->time, node, sample->period)
               : reader_add_in_order(perf->reader, sample->column, node, sample->period);
}

static bool finish_sample(Perf *perf) {
    bool is_wanted = perf->state == IN_SAMPLE;
    perf->state = BETWEEN_SAMPLES;
    if (!is_wanted)
        return true;
    if (!reader_check_depth(perf->reader, perf->stack.frames.count))
        return false;
    if (perf->command != FRAME_NONE)
        ARRAY_PUSH(perf->stack.frames, perf->command);
    return add_sample(perf, &perf->sample);
}

/* Spaces become underscores, as in other tools' folded stacks. */
static FrameId frame_of_command(Perf *perf, Slice command) {
    if (!command.size)
        return FRAME_NONE;
    Frames *frames = &perf->reader->profile->frames;
    if (perf->command != FRAME_NONE && slice_equals(frames->items[perf->command].label, command))
        return perf->command;
    Writer *name = &perf->stack.symbols.scratch;
    name->size = 0;
    for (size_t i = 0; i < command.size; i++)
        write_byte(name, (char)(command.data[i] == ' ' ? '_' : command.data[i]));
    return frames_intern(frames, &(Frame){.label = writer_contents(name), .kind = FRAME_SYNTHETIC});
}

static bool begin_recording(Perf *perf, const PerfHeading *heading) {
    const ReadOptions *options = perf->reader->options;
    perf->has_begun = true;
    perf->is_timed = heading->has_time;
    if (perf_heading_is_stamped(heading))
        return READER_ERROR(perf->reader, PREFIXED);
    if (range_is_given(options) && !heading->has_time)
        return READER_ERROR(perf->reader,
                            "--start and --end need timestamps; use `perf script -F +time`");
    if (options->per_thread && !heading->has_thread)
        return READER_ERROR(perf->reader,
                            "--per-thread needs thread ids; use `perf script -F +tid`");
    return true;
}

static bool read_lone_frame(Perf *perf, Slice text) {
    PerfLocation location;
    if (perf_stack_add_known(&perf->stack, text))
        return true;
    if (!perf_parse_lone_location(text, &location))
        return false;
    perf_stack_add(&perf->stack, &perf->reader->profile->frames, &location, text);
    return true;
}

/* Of perf's own bookkeeping, and no sample. */
static bool is_record(const PerfHeading *heading) {
    return slice_starts_with(heading->event, "PERF_RECORD_");
}

static Thread thread_of(const PerfHeading *heading) {
    return heading->has_thread && heading->thread == 0
               ? (Thread){"idle CPU", IDLE_CPU_ID | heading->cpu}
               : (Thread){"thread", heading->thread};
}

static bool begin_sample(Perf *perf, const PerfHeading *heading) {
    perf->state = IN_SKIPPED_SAMPLE;
    perf->awaits_blank_line = false;
    if (is_record(heading)) {
        if (slice_starts_with(heading->event, "PERF_RECORD_LOST"))
            profile_notice_loss(perf->reader->profile, "Partial: perf lost some samples.");
        return true;
    }
    if (!perf->has_begun && !begin_recording(perf, heading))
        return false;
    uint64_t time = heading->has_time ? heading->time - perf->zero : perf->recorder.latest;
    Column *column = perf_events_column(&perf->events, perf->reader, heading);
    if (!recorder_wants(&perf->recorder, time) || !column)
        return true;
    perf->state = IN_SAMPLE;
    perf->sample = (PerfSample){column, thread_of(heading), time, heading->period};
    perf->command = frame_of_command(perf, heading->command);
    perf->stack.frames.count = 0;
    perf->frame_is_in_heading = heading->rest.size && read_lone_frame(perf, heading->rest);
    return true;
}

static bool drop_sample(Perf *perf, const char *damage) {
    perf->state = IN_SKIPPED_SAMPLE;
    return reader_damage(perf->reader, input_place(perf->reader->input), "%s", damage);
}

static bool read_frame(Perf *perf, const PerfLocation *location, Slice line) {
    if (perf->state == BETWEEN_SAMPLES)
        return drop_sample(perf,
                           "this frame has no sample's heading above it; if `perf script` has -F, "
                           "include comm,tid,time");
    perf->awaits_blank_line = true;
    if (perf->state == IN_SKIPPED_SAMPLE)
        return true;
    if (perf->frame_is_in_heading) /* it was a tracepoint's text after all */
        perf->stack.frames.count = 0;
    perf->frame_is_in_heading = false;
    perf_stack_add(&perf->stack, &perf->reader->profile->frames, location, line);
    return true;
}

/* `-F +srcline` puts an indented line after each frame. Between samples, perf may print messages.
 */
static bool read_other_line(Perf *perf, Slice line) {
    if (perf->state == IN_SAMPLE && perf->reader->options->wants_lines)
        perf_stack_place_last(&perf->stack, &perf->reader->profile->frames, line);
    if ((perf->state != BETWEEN_SAMPLES && line.data[0] == ' ') ||
        slice_contains(line, "PERF_RECORD_"))
        return true;
    if (perf->awaits_blank_line || (perf->state == IN_SAMPLE && line.data[0] == '\t'))
        return drop_sample(perf, "expected a frame, as `ADDRESS SYMBOL (MODULE)`, or a blank line");
    if (!perf->chatter_lines++)
        perf->first_chatter = perf->reader->input->line;
    return true;
}

/* perf ends every line, but an editor may not. A whole frame is known by its closing bracket. */
static bool is_cut(const Perf *perf, Slice line) {
    PerfLocation location;
    if (slice_end(line) != perf->reader->input->next || perf_is_comment(line))
        return false;
    if (!slice_trim(line).size)
        return perf->state == IN_SAMPLE;
    if (!slice_ends_with(slice_trim_end(line), ")"))
        return true;
    return perf_parse_location(line, &location) && !location.module.size;
}

/* `-F +srccode` gives lines such as `|12       return 0;`. */
static bool is_source_code(Slice line) {
    return line.size > 1 && line.data[0] == '|' && is_digit(line.data[1]);
}

static bool may_be_bare_heading(const Perf *perf) {
    return perf->first_bare_heading && perf->reader->input->line >= perf->first_bare_heading &&
           perf->state == BETWEEN_SAMPLES;
}

/* What the cut line belongs to is dropped: this sample if it is a frame, and otherwise the next. */
static bool read_cut_line(Perf *perf, Slice line) {
    bool is_frame = perf->awaits_blank_line || line.data[0] == '\t';
    if (!is_frame && !finish_sample(perf))
        return false;
    return drop_sample(perf, "the file is cut short in the middle of a sample");
}

static bool read_line(Perf *perf, Slice line) {
    if (is_cut(perf, line))
        return read_cut_line(perf, line);
    if (!slice_trim(line).size || (perf->awaits_blank_line && perf_is_trailer(line))) {
        perf->awaits_blank_line = false;
        return finish_sample(perf);
    }
    if (perf_is_comment(line) || is_source_code(line))
        return true;
    PerfLocation location;
    PerfHeading heading;
    if (line.data[0] == '\t' && perf_parse_location(line, &location))
        return read_frame(perf, &location, line);
    if (perf_is_prefixed_frame(line))
        return READER_ERROR(perf->reader, PREFIXED);
    if (perf_parse_heading(line, &heading) ||
        (may_be_bare_heading(perf) && perf_parse_bare_heading(line, &heading)))
        return finish_sample(perf) && begin_sample(perf, &heading);
    if (perf_parse_location(line, &location) &&
        (perf->state != BETWEEN_SAMPLES || location.module.size || perf_has_padded_address(line)))
        return read_frame(perf, &location, line);
    return read_other_line(perf, line);
}

static bool read_lines(Perf *perf) {
    for (Slice line; input_line(perf->reader->input, &line);) {
        if (perf->state == IN_SAMPLE && !perf->frame_is_in_heading &&
            perf_stack_add_known(&perf->stack, line))
            perf->awaits_blank_line = true;
        else if (!read_line(perf, line))
            return false;
    }
    if (perf->state == IN_SAMPLE && !perf->frame_is_in_heading &&
        (perf->awaits_blank_line || perf->stack.known_frames.count))
        profile_notice_loss(perf->reader->profile,
                            "May be partial: no blank line ends the file's last sample.");
    return finish_sample(perf) && !log_failed(perf->reader->log);
}

/* Time counts from the earliest sample, which need not be the first. */
static bool find_zero(Reader *reader, void *context) {
    uint64_t *zero = context;
    *zero = UINT64_MAX;
    PerfHeading heading;
    for (Slice line; input_line(reader->input, &line);)
        if (line.size && line.data[0] != '\t' && !perf_is_comment(line) &&
            perf_parse_heading(line, &heading) && heading.has_time && !is_record(&heading) &&
            heading.time < *zero)
            *zero = heading.time;
    return !log_failed(reader->log);
}

static bool read_perf(Reader *reader) {
    Perf perf = {reader, recorder_new(reader), .command = FRAME_NONE};
    perf.recorder.lacks_zero = !range_is_given(reader->options);
    perf.first_bare_heading =
        perf_first_bare_heading(slice_take(input_peek(reader->input, HEAD_SIZE), HEAD_SIZE));
    bool going = (perf.recorder.lacks_zero || replay_first_pass(reader, find_zero, &perf.zero)) &&
                 read_lines(&perf) && perf_events_report(reader);
    if (going && perf.chatter_lines)
        log_warning(reader->log, (Place){reader->input->name, perf.first_chatter},
                    "skipped text that is not a sample, from this line (%s in all)",
                    number_grouped(perf.chatter_lines, 0).text);
    collector_mark_frames(&reader->profile->frames, &perf.stack.symbols.ghc_binaries);
    recorder_finish(&perf.recorder);
    perf_events_free(&perf.events);
    perf_stack_free(&perf.stack);
    return going;
}

static const Advice advice[] = {{NULL, "perf's metrics are its events"}};

const Format perf_format = {"perf", perf_detect, read_perf, advice, .has_timestamps = true};
