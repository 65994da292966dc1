#include "read/perf/heading.h"

#include "read/perf/line.h"
#include "read/range.h"

static bool parse_id(Slice text, uint32_t *id) {
    uint64_t value = UINT32_MAX; /* a task that has exited is -1 */
    bool is_id = slice_is(text, "-1") || (number_parse(text, &value) && value <= UINT32_MAX);
    *id = is_id ? (uint32_t)value : 0;
    return is_id;
}

static bool parse_thread(Slice word, uint32_t *thread) {
    Slice first = slice_split(&word, '/');
    return parse_id(first, thread) && (!word.size || parse_id(word, thread));
}

static bool parse_cpu(Slice word, uint32_t *cpu) {
    return word.size > 2 && word.data[0] == '[' && slice_ends_with(word, "]") &&
           parse_id((Slice){word.data + 1, word.size - 2}, cpu);
}

static bool starts_with_clock(Slice text) {
    return text.size >= strlen("10:15:03") && is_digit(text.data[1]) && text.data[2] == ':' &&
           is_digit(text.data[3]) && text.data[5] == ':';
}

/* Linux cuts a command's name to 15 bytes. */
bool perf_heading_is_stamped(const PerfHeading *heading) {
    enum { LONGEST_COMMAND = 15 };
    for (size_t i = 0; heading->command.size > LONGEST_COMMAND && i < heading->command.size; i++)
        if (starts_with_clock(slice_drop(heading->command, i)))
            return true;
    return false;
}

/* `-F +tod` gives 2026-03-02 10:15:03.268600. */
static bool remove_date(Slice *text) {
    Slice rest = *text;
    if (!starts_with_clock(slice_pop_word(&rest)))
        return false;
    Slice day = slice_pop_word(&rest);
    if (day.size != strlen("2026-03-02") || day.data[4] != '-' || day.data[7] != '-')
        return false;
    *text = slice_between(text->data, day.data);
    return true;
}

static bool is_made_of(Slice word, const char *letters) {
    for (size_t i = 0; i < word.size; i++)
        if (!strchr(letters, word.data[i]))
            return false;
    return word.size > 0;
}

/* `-F +misc` gives a letter, such as U for user code, at the left of six columns. */
static bool remove_mode(Slice *text) {
    enum { MODE_WIDTH = 6 };
    Slice rest = slice_trim_end(*text);
    Slice mode = slice_pop_word(&rest);
    if (slice_end(*text) - mode.data < MODE_WIDTH || mode.size > 2 ||
        !is_made_of(mode, "KUHGgMESp"))
        return false;
    *text = rest;
    return true;
}

static bool parse_ids(Slice text, PerfHeading *heading) {
    Slice rest = text = slice_trim(text);
    Slice word = slice_pop_word(&rest);
    bool has_cpu = parse_cpu(word, &heading->cpu);
    if (has_cpu) {
        text = rest;
        word = slice_pop_word(&rest);
    }
    heading->has_thread = parse_thread(word, &heading->thread);
    heading->command = heading->has_thread ? rest : text;
    return has_cpu || heading->has_thread;
}

/* A command may hold spaces and numbers, so the fields after it are taken from the right. False if
 * there is none. */
static bool parse_task(Slice text, PerfHeading *heading) {
    if (parse_ids(text, heading))
        return true;
    Slice undated = slice_trim_end(text);
    bool has_date = remove_date(&undated);
    text = has_date ? undated : text;
    bool has_mode = remove_mode(&text);
    return parse_ids(text, heading) || has_date || has_mode;
}

/* Without a time between them, a last number may be the period or the thread. */
static void parse_task_and_period(Slice text, PerfHeading *heading) {
    Slice before = slice_trim_end(text);
    Slice last = slice_pop_word(&before);
    uint64_t period = 0;
    heading->has_period =
        number_parse(last, &period) && (parse_task(slice_between(text.data, last.data), heading) ||
                                        perf_padded_width(text, last) >= PERF_PERIOD_WIDTH);
    if (heading->has_period)
        heading->period = period;
    else
        parse_task(text, heading);
}

static bool remove_colon(Slice *word) {
    bool has_colon = word->size > 1 && slice_ends_with(*word, ":");
    word->size -= has_colon;
    return has_colon;
}

/* With neither period nor event, the number after the time is an address. */
static bool is_address(Slice text, Slice number, Slice rest) {
    return slice_end(number) - text.data > PERF_ADDRESS_WIDTH &&
           !slice_ends_with(slice_shift_word(&rest), ":");
}

/* `text` starts right after the time's colon. */
static void parse_after_time(Slice text, PerfHeading *heading) {
    Slice rest = slice_trim_start(text);
    Slice word = slice_shift_word(&rest);
    uint64_t period = 0;
    heading->has_period = number_parse(word, &period) && !is_address(text, word, rest);
    if (heading->has_period) {
        heading->period = period;
        text = slice_between(slice_end(word), slice_end(text));
        word = slice_shift_word(&rest);
    }
    heading->rest = text;
    Slice after_word = slice_between(slice_end(word), slice_end(text));
    if (remove_colon(&word) || slice_starts_with(word, "PERF_RECORD_")) {
        heading->event = word;
        heading->rest = after_word;
    }
}

static bool parse_with_time(Slice line, PerfHeading *heading) {
    for (Slice rest = line; rest.size;) {
        Slice word = slice_shift_word(&rest);
        if (remove_colon(&word) && memchr(word.data, '.', word.size) &&
            seconds_parse(word, &heading->time)) {
            heading->has_time = true;
            parse_task(slice_between(line.data, word.data), heading);
            parse_after_time(slice_between(slice_end(word) + 1, slice_end(line)), heading);
            return true;
        }
    }
    return false;
}

static bool parse_without_time(Slice line, PerfHeading *heading) {
    for (Slice rest = slice_trim_start(line); rest.size;) {
        Slice word = slice_shift_word(&rest);
        if (!remove_colon(&word))
            continue;
        parse_task_and_period(slice_between(line.data, word.data), heading);
        heading->event = word;
        heading->rest = slice_between(slice_end(word) + 1, slice_end(line));
        if (heading->has_thread || heading->has_period)
            return true;
    }
    return false;
}

/* perf puts a blank after each field, and a line of prose has none at its end. */
bool perf_parse_bare_heading(Slice line, PerfHeading *heading) {
    *heading = (PerfHeading){.event = SLICE(""), .rest = SLICE(""), .period = 1};
    Slice rest = slice_trim_end(line);
    Slice last = slice_pop_word(&rest);
    if (rest.size && perf_padded_width(line, last) >= PERF_ADDRESS_WIDTH &&
        perf_is_hexadecimal(last))
        return false;
    if (remove_colon(&last))
        heading->event = last;
    parse_task_and_period(heading->event.size ? slice_between(line.data, last.data) : line,
                          heading);
    return heading->has_thread || heading->has_period || slice_ends_with(line, " ");
}

/* A running program's addresses are long, and no symbol starts with a digit. */
static bool parse_up_to_frame(Slice line, PerfHeading *heading) {
    enum { FEWEST_DIGITS = 6 };
    Slice rest = slice_trim_start(line);
    for (Slice word = slice_shift_word(&rest); rest.size; word = slice_shift_word(&rest)) {
        Slice frame = slice_between(slice_end(word), slice_end(line));
        if (!perf_has_padded_address(frame))
            continue;
        Slice task = slice_between(line.data, frame.data + 1);
        PerfLocation location;
        if (!perf_parse_lone_location(frame, &location) || location.address.size < FEWEST_DIGITS ||
            !location.symbol.size || is_digit(location.symbol.data[0]) ||
            !perf_parse_bare_heading(task, heading))
            return false;
        heading->rest = frame;
        return true;
    }
    return false;
}

bool perf_parse_heading(Slice line, PerfHeading *heading) {
    line = slice_trim_end(line);
    *heading = (PerfHeading){.period = 1};
    return parse_with_time(slice_trim_start(line), heading) || parse_without_time(line, heading) ||
           parse_up_to_frame(line, heading);
}
