#include "read/formats.h"

#include "read/foreign.h"
#include "read/prof/header.h"
#include "read/range.h"
#include "read/timings/timings.h"

/* In the order of detection. Folded stacks have no mark of their own, so they come last. */
static const Format *const formats[] = {
    &eventlog_format,    &xray_format, &heap_format,   &ticky_format,
    &timings_format,     &json_format, &prof_format,   &perf_format,
    &xray_stacks_format, &diff_format, &folded_format,
};

const Format *format_at(size_t index) {
    return index < COUNT_OF(formats) ? formats[index] : NULL;
}

/* This spares the commonest input the other formats' searches of its whole head. */
static bool has_report_title(Slice head) {
    return slice_starts_with(head, "\t") && slice_contains(slice_split(&head, '\n'), PROF_TITLE);
}

static bool choose_format(Reader *reader, const Format **format) {
    Slice head = input_begin(reader->input);
    if (head.size == 0)
        return READER_ERROR(reader, "the file is empty; a profiled program that is killed leaves "
                                    "an empty one, so let it finish or stop it with Ctrl-C");
    *format = reader->options->format;
    const char *foreign = *format ? NULL : foreign_file_advice(head);
    if (foreign)
        return READER_ERROR(reader, "%s", foreign);
    if (!*format && has_report_title(head))
        *format = &prof_format;
    for (size_t i = 0; !*format && i + 1 < COUNT_OF(formats); i++)
        if (formats[i]->detect(head))
            *format = formats[i];
    if (!*format)
        *format = timings_may_follow(head) || timings_lie_ahead(reader->input) ? &timings_format
                                                                               : &folded_format;
    return true;
}

bool format_check_options(Reader *reader, const Format *format) {
    const ReadOptions *options = reader->options;
    if (options->instr_map && format != &xray_format)
        log_warning(reader->log, input_place(reader->input),
                    "ignored --instr-map, which is for binary XRay logs and not %s input",
                    format->name);
    bool may_join_heap = options->report_rows && format == &prof_format && !options->per_thread;
    if (format->has_timestamps || may_join_heap ||
        !(options->start || options->end || options->per_thread))
        return true;
    return READER_ERROR(reader,
                        "--start, --end and --per-thread need an eventlog, a .hp file, perf script "
                        "text or an XRay log; %s input has no timestamps or threads",
                        format->name);
}

/* Copying from a terminal or a web page adds characters that an editor does not show. */
static bool explain_invisible_characters(Reader *reader) {
    Slice window = input_window(reader->input);
    const char *culprit = slice_contains(window, "\u00A0") ? "no-break spaces" : NULL;
    if (slice_contains(window, "\x1b["))
        culprit = "terminal colour codes";
    if (culprit && slice_is_text(window))
        log_warning(reader->log, (Place){reader->input->name, 0},
                    "the text holds %s, which may be why it cannot be read; use the original file",
                    culprit);
    return false;
}

static bool read_input(Reader *reader) {
    const Format *format = NULL;
    if (!choose_format(reader, &format) || !format_check_options(reader, format) ||
        !range_choose(reader, format))
        return false;
    Profile *profile = reader->profile;
    profile->advice = format->advice;
    if (!format->read(reader) || log_failed(reader->log))
        return explain_invisible_characters(reader);
    profile_finish(profile);
    if (!range_report(reader))
        return false;
    Slice file_name = slice_basename(slice_of(reader->input->name));
    reader_notice_damage(reader);
    if (!profile->program.size)
        profile->program = arena_copy(&profile->storage, file_name);
    return true;
}

bool read_profile(Profile *profile, const char *path, const ReadOptions *options, Log *log) {
    Input input;
    bool succeeded = input_open(&input, path, log);
    if (succeeded) {
        input.forgives_damage = options->keep_going;
        input.progress = options->progress;
        succeeded = read_input(&(Reader){&input, options, profile, log, 0});
    }
    input_close(&input);
    return succeeded;
}
