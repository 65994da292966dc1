#include "read/folded/lookalike.h"

/* In a pattern, 9 stands for any digit. */
static bool starts_like(Slice text, const char *pattern) {
    for (size_t i = 0; pattern[i]; i++) {
        if (i == text.size)
            return false;
        if (pattern[i] == '9' ? !is_digit(text.data[i]) : text.data[i] != pattern[i])
            return false;
    }
    return true;
}

/* A time with more words after it, as a log puts before each line. */
static bool is_stamped(Slice root) {
    for (Slice rest = root; rest.size; rest = slice_drop(rest, 1))
        if (starts_like(rest, "99:99:99") || starts_like(rest, "9999-99-99"))
            return slice_contains(rest, " ") || slice_contains(rest, "\t");
    return false;
}

/* Three words or more, which are not a function's signature. */
static bool is_sentence(Slice text) {
    if (slice_contains(text, "("))
        return false;
    slice_shift_word(&text);
    slice_shift_word(&text);
    return text.size > 0;
}

static bool is_caption(Slice text) {
    return slice_ends_with(text, ":") || slice_ends_with(text, " =");
}

bool stack_is_doubtful(Slice stack, Slice line) {
    Slice callees = stack;
    Slice root = slice_split(&callees, ';');
    if (is_stamped(root))
        return true;
    if (callees.size)
        return is_blank(callees.data[0]) && is_sentence(root);
    bool is_table_row = slice_contains(line, "\t") || slice_contains(root, "  ");
    return !root.size || is_table_row || is_caption(root) || is_sentence(root);
}
