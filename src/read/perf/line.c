#include "read/perf/line.h"

#include "read/window.h"

#include <ctype.h>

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

/* A command may hold spaces and numbers, so the fields after it are taken from the right. */
static void parse_task(Slice text, PerfHeading *heading) {
    Slice rest = text = slice_trim(text);
    if (parse_cpu(slice_pop_word(&rest), &heading->cpu))
        text = rest;
    rest = text;
    heading->has_thread = parse_thread(slice_pop_word(&rest), &heading->thread);
    heading->command = heading->has_thread ? rest : text;
}

static bool remove_colon(Slice *word) {
    bool has_colon = word->size > 1 && slice_ends_with(*word, ":");
    word->size -= has_colon;
    return has_colon;
}

static void parse_after_time(Slice text, PerfHeading *heading) {
    Slice rest = text;
    Slice first = slice_shift_word(&rest);
    Slice after_event = rest;
    Slice second = slice_shift_word(&after_event);
    /* With neither period nor event, a number here would be the address of a lone frame. */
    PerfLocation location;
    heading->has_period =
        (!rest.size || slice_ends_with(second, ":") || perf_parse_location(rest, &location)) &&
        number_parse(first, &heading->period);
    Slice event = heading->has_period ? second : first;
    heading->rest = heading->has_period ? rest : text;
    if (remove_colon(&event)) {
        heading->event = event;
        heading->rest = heading->has_period ? after_event : rest;
    } else if (slice_starts_with(event, "PERF_RECORD_")) {
        heading->event = event;
    }
}

static bool parse_with_time(Slice line, PerfHeading *heading) {
    for (Slice rest = line; rest.size;) {
        Slice word = slice_shift_word(&rest);
        if (remove_colon(&word) && memchr(word.data, '.', word.size) &&
            seconds_parse(word, &heading->time)) {
            heading->has_time = true;
            parse_task(slice_between(line.data, word.data), heading);
            parse_after_time(rest, heading);
            return true;
        }
    }
    return false;
}

/* Of two numbers before the event, the second is the period. */
static bool parse_without_time(Slice line, PerfHeading *heading) {
    for (Slice rest = line; rest.size;) {
        Slice word = slice_shift_word(&rest);
        if (!remove_colon(&word))
            continue;
        Slice task = slice_trim_end(slice_between(line.data, word.data));
        Slice before_period = task;
        uint64_t period = 0;
        bool ends_in_number = number_parse(slice_pop_word(&before_period), &period);
        parse_task(before_period, heading);
        heading->has_period = ends_in_number && heading->has_thread;
        if (heading->has_period)
            heading->period = period;
        else
            parse_task(task, heading);
        heading->event = word;
        heading->rest = rest;
        if (heading->has_thread)
            return true;
    }
    return false;
}

bool perf_parse_heading(Slice line, PerfHeading *heading) {
    line = slice_trim(line);
    *heading = (PerfHeading){.period = 1};
    return parse_with_time(line, heading) || parse_without_time(line, heading);
}

static bool is_hexadecimal(Slice text) {
    for (size_t i = 0; i < text.size; i++)
        if (!isxdigit((unsigned char)text.data[i]))
            return false;
    return text.size > 0;
}

/* Both a symbol and a module may hold spaces and brackets, so these are matched from the right. */
static Slice pop_module(Slice *text) {
    size_t depth = 0;
    for (size_t i = slice_ends_with(*text, ")") ? text->size : 0; i-- > 0;) {
        depth += (size_t)(text->data[i] == ')') - (text->data[i] == '(');
        if (depth)
            continue;
        if (i && !is_blank(text->data[i - 1]))
            break;
        Slice module = {text->data + i + 1, text->size - i - 2};
        *text = slice_trim_end(slice_take(*text, i));
        return module;
    }
    return SLICE("");
}

bool perf_parse_location(Slice line, PerfLocation *location) {
    Slice rest = slice_trim(line);
    if (!is_hexadecimal(slice_shift_word(&rest)))
        return false;
    location->module = pop_module(&rest);
    size_t plus = slice_find_last(rest, '+');
    Slice offset = slice_drop(rest, plus);
    bool has_offset = slice_starts_with(offset, "+0x") && is_hexadecimal(slice_drop(offset, 3));
    location->symbol = has_offset ? slice_take(rest, plus) : rest;
    return true;
}

Slice perf_event_without_modifiers(Slice event) {
    size_t colon = slice_find_last(event, ':');
    for (size_t i = colon + 1; i < event.size; i++)
        if (!strchr("ukhIGHpPSDWeb", event.data[i]))
            return event;
    return slice_take(event, colon);
}
