/* The text of `perf script`. A sample is a heading, then frame lines from the leaf, then a blank
 * line. One recorded without -g is a single line that ends in its only frame. */
#include "read/formats.h"
#include "read/perf/events.h"
#include "read/perf/stack.h"
#include "read/threads.h"
#include "read/window.h"

/* Every idle CPU runs thread 0, so those are told apart by CPU. */
#define IDLE_CPU_ID ((uint64_t)1 << 32)

typedef enum { BETWEEN_SAMPLES, IN_SAMPLE, IN_SKIPPED_SAMPLE } State;

typedef struct {
    FrameId command; /* FRAME_NONE if the heading has none */
    uint32_t thread; /* its index, if threads are kept apart */
    uint64_t time, period;
    bool frame_is_in_heading;
} Sample;

typedef struct {
    Reader *reader;
    Window window;
    Threads threads;
    PerfEvents events;
    PerfStack stack;
    State state;
    Sample sample;
    bool awaits_blank_line;
    bool has_begun, is_timed; /* by the first sample */
    uint64_t origin, latest;
    uint64_t chatter_lines, first_chatter;
} Perf;

static bool is_comment(Slice line) {
    return line.size && line.data[0] == '#' && (line.size == 1 || is_blank(line.data[1]));
}

static bool finish_sample(Perf *perf) {
    bool is_wanted = perf->state == IN_SAMPLE;
    perf->state = BETWEEN_SAMPLES;
    if (!is_wanted)
        return true;
    Reader *reader = perf->reader;
    Profile *profile = reader->profile;
    const Sample *sample = &perf->sample;
    if (!reader_check_depth(reader, perf->stack.frames.count))
        return false;
    if (sample->command != FRAME_NONE)
        ARRAY_PUSH(perf->stack.frames, sample->command);
    if (reader->options->per_thread)
        ARRAY_PUSH(perf->stack.frames,
                   profile->trie.nodes[threads_root(&perf->threads, sample->thread)].frame);
    NodeId node = perf_stack_walk(&perf->stack, &profile->trie);
    if (reader->options->wants_order && perf->is_timed)
        threads_add_sample(&perf->threads, sample->thread, sample->time, node, sample->period);
    else if (reader->options->wants_order)
        timeline_append(&profile->timeline, node, sample->period);
    return reader_add(reader, node, METRIC_TIME, sample->period);
}

/* Spaces become underscores, as in other tools' folded stacks. */
static FrameId frame_of_command(Perf *perf, Slice command) {
    if (!command.size)
        return FRAME_NONE;
    Writer *name = &perf->stack.scratch;
    name->size = 0;
    for (size_t i = 0; i < command.size; i++)
        write_byte(name, (char)(command.data[i] == ' ' ? '_' : command.data[i]));
    return frames_intern(&perf->reader->profile->frames,
                         &(Frame){.label = writer_contents(name), .kind = FRAME_SYNTHETIC});
}

static uint32_t thread_of(Perf *perf, const PerfHeading *heading) {
    const ReadOptions *options = perf->reader->options;
    if (!options->per_thread && !options->wants_order)
        return 0;
    if (heading->has_thread && heading->thread == 0)
        return threads_find(&perf->threads, "idle CPU", IDLE_CPU_ID | heading->cpu);
    return threads_find(&perf->threads, "thread", heading->thread);
}

static bool begin_recording(Perf *perf, const PerfHeading *heading) {
    const ReadOptions *options = perf->reader->options;
    perf->has_begun = true;
    perf->is_timed = heading->has_time;
    perf->threads.is_untimed = !heading->has_time;
    perf->origin = heading->time;
    if (window_is_given(options) && !heading->has_time)
        return READER_ERROR(perf->reader,
                            "--start and --end need timestamps; use `perf script -F +time`");
    if (options->per_thread && !heading->has_thread)
        return READER_ERROR(perf->reader,
                            "--per-thread needs thread ids; use `perf script -F +tid`");
    return true;
}

static bool begin_sample(Perf *perf, const PerfHeading *heading) {
    perf->state = IN_SKIPPED_SAMPLE;
    perf->awaits_blank_line = false;
    if (slice_starts_with(heading->event, "PERF_RECORD_")) {
        if (slice_starts_with(heading->event, "PERF_RECORD_LOST"))
            profile_notice_loss(perf->reader->profile, "Partial: perf lost some samples.");
        return true;
    }
    if (!perf->has_begun && !begin_recording(perf, heading))
        return false;
    uint64_t time = heading->time > perf->origin ? heading->time - perf->origin : 0;
    time = heading->has_time ? time : perf->latest;
    perf->latest = time > perf->latest ? time : perf->latest;
    if (!perf_events_accept(&perf->events, perf->reader, heading) ||
        !window_holds(perf->window, time))
        return true;
    perf->state = IN_SAMPLE;
    perf->stack.frames.count = 0;
    PerfLocation location;
    perf->sample = (Sample){frame_of_command(perf, heading->command), thread_of(perf, heading),
                            time, heading->period, perf_parse_location(heading->rest, &location)};
    if (perf->sample.frame_is_in_heading)
        perf_stack_add(&perf->stack, &perf->reader->profile->frames, &location, SLICE(""));
    return true;
}

static bool drop_sample(Perf *perf, const char *damage) {
    perf->state = IN_SKIPPED_SAMPLE;
    return reader_damage(perf->reader, input_place(perf->reader->input), "%s", damage);
}

static bool read_frame(Perf *perf, const PerfLocation *location, Slice line) {
    if (perf->state == BETWEEN_SAMPLES)
        return drop_sample(perf, "this frame has no sample's heading above it");
    perf->awaits_blank_line = true;
    if (perf->state == IN_SKIPPED_SAMPLE)
        return true;
    if (perf->sample.frame_is_in_heading) /* it was a tracepoint's text after all */
        perf->stack.frames.count = 0;
    perf->sample.frame_is_in_heading = false;
    perf_stack_add(&perf->stack, &perf->reader->profile->frames, location, line);
    return true;
}

/* `-F +srcline` puts an indented line after each frame. Between samples, perf may print messages.
 */
static bool read_other_line(Perf *perf, Slice line) {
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
    return slice_end(line) == perf->reader->input->next && !is_comment(line) &&
           (!slice_ends_with(slice_trim_end(line), ")") ||
            (perf_parse_location(line, &location) && !location.module.size));
}

static bool read_line(Perf *perf, Slice line) {
    if (is_cut(perf, line) && (slice_trim(line).size || perf->state == IN_SAMPLE))
        return (perf->awaits_blank_line || line.data[0] == '\t' || finish_sample(perf)) &&
               drop_sample(perf, "the file is cut short in the middle of a sample");
    if (!slice_trim(line).size) {
        perf->awaits_blank_line = false;
        return finish_sample(perf);
    }
    if (is_comment(line))
        return true;
    PerfLocation location;
    PerfHeading heading;
    if (line.data[0] == '\t' && perf_parse_location(line, &location))
        return read_frame(perf, &location, line);
    if (perf_parse_heading(line, &heading))
        return finish_sample(perf) && begin_sample(perf, &heading);
    if (perf_parse_location(line, &location) &&
        (perf->state != BETWEEN_SAMPLES || location.module.size))
        return read_frame(perf, &location, line);
    return read_other_line(perf, line);
}

static bool read_lines(Perf *perf) {
    for (Slice line; input_line(perf->reader->input, &line);) {
        if (perf->state == IN_SAMPLE && !perf->sample.frame_is_in_heading &&
            perf_stack_add_known(&perf->stack, line))
            perf->awaits_blank_line = true;
        else if (!read_line(perf, line))
            return false;
    }
    if (perf->state == IN_SAMPLE && !perf->sample.frame_is_in_heading &&
        (perf->awaits_blank_line || perf->stack.known_frames.count))
        profile_notice_loss(perf->reader->profile,
                            "May be partial: no blank line ends the file's last sample.");
    return finish_sample(perf) && !log_failed(perf->reader->log);
}

static bool read_perf(Reader *reader) {
    Perf perf = {reader, window_of_options(reader->options), .threads = {reader}};
    bool going = window_refuse_markers(reader) && read_lines(&perf) &&
                 perf_events_report(&perf.events, reader) &&
                 window_report(reader, perf.window, perf.latest);
    if (going && perf.chatter_lines)
        log_warning(reader->log, (Place){reader->input->name, perf.first_chatter},
                    "skipped text that is not a sample, from this line (%s in all)",
                    number_grouped(perf.chatter_lines, 0).text);
    threads_widen_samples(&perf.threads, 0);
    threads_finish(&perf.threads);
    interner_free(&perf.events.names);
    perf_stack_free(&perf.stack);
    return going;
}

/* Looks for a heading with its frame, or a full one. Before it may come a title, perf's messages,
 * or the end of a stack whose beginning was cut off. The comments of --header may fill the head. */
static bool detect_perf(Slice head) {
    enum { MOST_OTHER_LINES = 20 };
    bool follows_heading = false;
    bool has_header = false;
    int others = 0;
    while (head.size && others < MOST_OTHER_LINES) {
        bool may_be_cut = false;
        Slice line = head_shift_line(&head, &may_be_cut);
        bool has_tab = slice_starts_with(line, "\t");
        line = slice_trim(line);
        PerfLocation location;
        PerfHeading heading;
        has_header |= slice_starts_with(line, "# perf version");
        if (!line.size || is_comment(line))
            continue;
        bool is_heading = perf_parse_heading(line, &heading);
        bool is_frame = perf_parse_location(is_heading ? heading.rest : line, &location);
        if (is_heading ? (is_frame && location.module.size) ||
                             (heading.has_thread && heading.has_time && heading.event.size)
                       : is_frame && follows_heading && (location.module.size || has_tab))
            return true;
        follows_heading = is_heading;
        others += !may_be_cut && !(is_frame && location.module.size);
    }
    return has_header && !others;
}

#define ONE_EVENT "perf's samples hold one kind of count; choose its event with --event"

const Format perf_format = {"perf",
                            detect_perf,
                            read_perf,
                            {"every sample's period is 0", ONE_EVENT, ONE_EVENT, ONE_EVENT},
                            true};
