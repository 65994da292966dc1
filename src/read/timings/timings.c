#include "read/timings/timings.h"

#include "read/formats.h"
#include "read/timings/dumps.h"
#include "read/timings/passes.h"

enum { MOST_LOOKAHEAD = 64 << 20 };

static bool detect_timings(Slice head) {
    head = slice_contains(head, ALLOC_MARK) ? head : SLICE("");
    for (PassLine line; head.size;)
        if (pass_line_parse(slice_split(&head, '\n'), &line) == LINE_TIMING)
            return true;
    return false;
}

static bool is_mostly_stacks(Slice head) {
    size_t lines = 0;
    size_t stacks = 0;
    for (bool may_be_cut = false; head.size;) {
        Slice line = slice_trim(head_shift_line(&head, &may_be_cut));
        Slice count = slice_pop_word(&line);
        lines += count.size > 0;
        stacks += count.size && strspn(count.data, "0123456789.") >= count.size;
    }
    return stacks * 2 > lines;
}

bool timings_lie_ahead(Input *input) {
    Slice text = input_peek(input, 0);
    if (!slice_is_text(text) || is_mostly_stacks(slice_take(text, HEAD_SIZE)))
        return false;
    while (!input->at_end && text.size < MOST_LOOKAHEAD) {
        text = input_peek(input, text.size * 2 + 1);
        if (detect_timings(text))
            return true;
    }
    return false;
}

bool timings_may_follow(Slice head) {
    return (slice_contains(head, "] Compiling ") ||
            slice_contains(head, "Build profile: -w ghc")) &&
           !is_mostly_stacks(head);
}

/* GHC gives three decimals, so fewer at the very end mean that the rest is lost. */
static bool is_cut_short(const Input *input, Slice text) {
    Slice time = slice_drop(text, slice_find_last(text, '='));
    return slice_end(text) == input->end && time.size - slice_find(time, ".") < strlen(".000");
}

/* `owner` is empty for a log, whose lines must tell theirs. */
static bool read_lines(Reader *reader, Passes *passes, Slice owner) {
    bool going = true;
    for (Slice text; going && input_line(reader->input, &text);) {
        PassLine line;
        LineKind kind = pass_line_parse(text, &line);
        if (owner.size)
            line.origin = owner;
        if (kind == LINE_OTHER)
            modules_note_progress(&passes->modules, text);
        else if (kind == LINE_TIMING && !is_cut_short(reader->input, text))
            going = passes_add(passes, reader, &line);
        else
            going = reader_damage(reader, input_place(reader->input),
                                  "this timing is cut short or mixed with other output; expected "
                                  "`PASS [MODULE]: alloc=BYTES time=MILLISECONDS`");
    }
    return going && !log_failed(reader->log);
}

static bool conclude(Profile *profile, const Passes *passes, const char *name, Log *log) {
    if (!passes->count)
        return LOG_ERROR(log, ((Place){name, 0}),
                         "it holds no timings; compile with `-ddump-timings`, and clean first, "
                         "since only the modules that are compiled again have any");
    if (passes_overlap(passes))
        profile_notice_about(profile, passes->time->metric,
                             "This looks like `ghc -j`, which overstates times: each includes "
                             "other threads' work. Allocation is right.");
    passes_finish(passes, profile);
    return true;
}

static bool read_timings(Reader *reader) {
    Passes passes = passes_new(reader->profile);
    bool succeeded = read_lines(reader, &passes, SLICE("")) &&
                     conclude(reader->profile, &passes, reader->input->name, reader->log);
    passes_free(&passes);
    return succeeded;
}

static bool read_part(Reader reader, const Dump *dump, Passes *passes) {
    Input input;
    reader.input = &input;
    bool succeeded = input_open(&input, dump->path, reader.log);
    if (succeeded) {
        input.forgives_damage = reader.options->keep_going;
        input_begin(&input);
        succeeded = format_check_options(&reader, &timings_format) &&
                    read_lines(&reader, passes, dump->owner);
        reader_notice_damage(&reader);
    }
    input_close(&input);
    return succeeded;
}

/* The folders of cabal and stack are named alike in every project, so the one above says more. */
static Slice title_of_build(const char *folder, Arena *storage) {
    char *resolved = realpath(folder, NULL);
    Slice path = slice_of(resolved ? resolved : folder);
    path = slice_take(path, slice_find(path, "/dist-newstyle"));
    path = slice_take(path, slice_find(path, "/.stack-work"));
    Slice name = slice_basename(path);
    Slice title =
        arena_join(storage, (Slice[]){name.size ? SLICE("Build of ") : SLICE("Build"), name}, 2);
    free(resolved);
    return title;
}

bool timings_read_build(Profile *profile, const char *folder, const char *const *paths,
                        size_t count, const ReadOptions *options, Log *log) {
    Passes passes = passes_new(profile);
    Dumps dumps = dumps_of_latest_build(folder, paths, count, profile, log);
    bool going = !log_failed(log);
    for (size_t i = 0; going && i < dumps.count; i++)
        going = read_part((Reader){NULL, options, profile, log}, &dumps.items[i], &passes);
    going = going && conclude(profile, &passes, folder, log);
    passes_free(&passes);
    dumps_free(&dumps);
    profile->advice = timings_format.advice;
    profile->program = title_of_build(folder, &profile->storage);
    return going;
}

static const Advice advice[] = {{NULL, "GHC's timings hold only time and allocation"}};

const Format timings_format = {"timings", detect_timings, read_timings, advice, false};
