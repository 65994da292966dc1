#include "read/timings/line.h"

#include "base/number.h"

#include <ctype.h>

enum { NANOSECONDS_IN_MILLISECOND_DIGITS = 6 };

/* Removes the terminal's codes, such as "\x1b[0m", from both ends. */
static Slice without_colours(Slice text) {
    while (slice_starts_with(text, "\x1b[")) {
        text = slice_drop(text, 2);
        while (text.size && (is_digit(text.data[0]) || text.data[0] == ';'))
            text = slice_drop(text, 1);
        text = slice_trim_start(slice_drop(text, 1));
    }
    return slice_trim(slice_take(text, slice_find(text, "\x1b[")));
}

/* Stack and Nix write "package> ", and a progress line is rubbed out with backspaces or CR. A CI
 * service adds tabbed columns, times, "#12" or "[info]". No pass starts with any of those. */
static Slice without_prefix(Slice text) {
    for (size_t i = text.size; i--;)
        if (strchr(">\b\r\t", text.data[i])) {
            text = slice_drop(text, i + 1);
            break;
        }
    text = without_colours(slice_trim_start(text));
    while (text.size && (is_digit(text.data[0]) || strchr("#[|", text.data[0])))
        slice_shift_word(&text);
    return text;
}

Slice line_origin(Slice start) {
    size_t arrow = slice_find_last(start, '>');
    Slice text = slice_trim_end(slice_take(start, arrow < start.size ? arrow : 0));
    size_t first = text.size;
    while (first && (isalnum((unsigned char)text.data[first - 1]) || text.data[first - 1] == '-'))
        first--;
    return slice_drop(text, first);
}

static bool parse_cost(Slice text, PassCost *cost) {
    if (!number_shift(&text, &cost->bytes))
        return false;
    text = slice_trim_start(text);
    if (!slice_starts_with(text, "time="))
        return false;
    text = slice_drop(text, strlen("time="));
    Decimal milliseconds;
    if (!number_shift_decimal(&text, &milliseconds))
        return false;
    return !without_colours(slice_split(&text, '\r')).size && !slice_contains(text, ALLOC_MARK) &&
           number_scale(milliseconds, NANOSECONDS_IN_MILLISECOND_DIGITS, &cost->nanoseconds);
}

static void parse_title(Slice title, PassLine *line) {
    size_t bracket = slice_ends_with(title, "]") ? slice_find_last(title, '[') : title.size;
    line->subject = slice_drop(slice_take(title, title.size - 1), bracket + 1);
    line->origin = line_origin(slice_take(title, bracket));
    Slice pass = without_prefix(slice_trim_end(slice_take(title, bracket)));
    line->pass = slice_take(pass, slice_find(pass, "(FOS ")); /* the settings of "Float out" */
}

LineKind pass_line_parse(Slice text, PassLine *line) {
    size_t mark = slice_find(text, ALLOC_MARK);
    if (mark == text.size)
        return LINE_OTHER;
    Slice figures = slice_drop(text, mark + strlen(ALLOC_MARK));
    parse_title(slice_take(text, mark), line);
    if (line->pass.size && !slice_contains(line->pass, "\u00A0") &&
        parse_cost(figures, &line->cost))
        return LINE_TIMING;
    /* A warning may quote source code that holds the mark. */
    return slice_contains(text, "\"") ? LINE_OTHER : LINE_BROKEN;
}
