#include "read/perf/line.h"

#include <ctype.h>

bool perf_is_hexadecimal(Slice text) {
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

static Slice without_offset(Slice text) {
    size_t size = text.size;
    while (size && isxdigit((unsigned char)text.data[size - 1]))
        size--;
    bool has_offset = size < text.size && slice_ends_with(slice_take(text, size), "+0x");
    return has_offset ? slice_take(text, size - strlen("+0x")) : text;
}

/* perf gives a symbol of no size a first offset of its own. */
bool perf_parse_location(Slice line, PerfLocation *location) {
    Slice rest = slice_trim(line);
    location->address = slice_shift_word(&rest);
    if (!perf_is_hexadecimal(location->address))
        return false;
    location->module = without_offset(pop_module(&rest));
    location->symbol = without_offset(without_offset(rest));
    return true;
}

/* Registers, branches, or the instruction. */
static bool starts_late_field(Slice text) {
    return slice_starts_with(text, "ABI:") || slice_starts_with(text, "ilen:") ||
           slice_starts_with(text, "insn:") || slice_starts_with(text, "0x");
}

/* A physical address, then page sizes such as 4K. */
static Slice without_memory_fields(Slice text) {
    for (Slice rest = text = slice_trim_end(text);; text = rest) {
        Slice word = slice_pop_word(&rest);
        if (!rest.size)
            return text;
        bool is_size =
            slice_is(word, "N/A") || (is_digit(word.data[0]) && is_upper(word.data[word.size - 1]));
        bool is_address =
            perf_padded_width(text, word) >= PERF_ADDRESS_WIDTH && perf_is_hexadecimal(word);
        if (!is_size && !is_address)
            return text;
    }
}

/* A data address, with its own symbol, or a weight may come first. So the frame starts at the last
 * number that is padded as an address and has a name after it. */
bool perf_parse_lone_location(Slice rest, PerfLocation *location) {
    Slice frame = rest;
    const char *previous_end = rest.data;
    for (rest = slice_trim_start(rest); rest.size;) {
        if (starts_late_field(rest)) {
            frame = slice_between(frame.data, rest.data);
            break;
        }
        Slice word = slice_shift_word(&rest);
        if (rest.size && slice_end(word) - previous_end > PERF_ADDRESS_WIDTH &&
            perf_is_hexadecimal(word))
            frame = slice_between(word.data, slice_end(frame));
        previous_end = slice_end(word);
    }
    return perf_parse_location(without_memory_fields(frame), location);
}

bool perf_has_padded_address(Slice text) {
    Slice rest = slice_trim_start(text);
    Slice word = slice_shift_word(&rest);
    return slice_end(word) - text.data > PERF_ADDRESS_WIDTH && perf_is_hexadecimal(word);
}

bool perf_is_trailer(Slice line) {
    Slice text = slice_trim(line);
    return slice_starts_with(line, " ") &&
           (starts_late_field(text) ||
            (line.size == PERF_ADDRESS_WIDTH && perf_is_hexadecimal(text)));
}

bool perf_is_prefixed_frame(Slice line) {
    if (!memchr(line.data, '\t', line.size))
        return false;
    size_t tab = slice_find_last(line, '\t');
    Slice frame = slice_drop(line, tab);
    PerfLocation location;
    return slice_trim(slice_take(line, tab)).size && perf_parse_location(frame, &location) &&
           (location.module.size || perf_has_padded_address(frame));
}
