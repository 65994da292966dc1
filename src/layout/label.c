#include "layout/label.h"

#include "base/utf8.h"

enum { FEWEST_CELLS = 3, FEWEST_CELLS_BESIDE_TAIL = 4 };

static Slice without_source(Slice name) {
    if (!slice_ends_with(name, "]"))
        return name;
    return slice_take(name, 1 + slice_find(slice_drop(name, 1), " ["));
}

static Slice without_tail(Slice name) {
    for (;;) {
        if (slice_ends_with(name, ".\\"))
            name.size -= strlen(".\\");
        else if (slice_ends_with(name, ".(...)"))
            name.size -= strlen(".(...)");
        else
            return name;
    }
}

/* The size of the `.` or `::` that `text` starts with, if a name and not a number follows. */
static size_t separator_size(Slice text) {
    size_t size = slice_starts_with(text, ".");
    if (slice_starts_with(text, "::"))
        while (size < text.size && text.data[size] == ':')
            size++;
    bool has_name = size < text.size && !is_digit(text.data[size]) && text.data[size] != ':';
    return has_name ? size : 0;
}

/* The size of the leading module or enclosing function with its separator, or 0. */
static size_t qualifier_size(Slice name) {
    if (slice_starts_with(name, "(...)")) {
        size_t separator = separator_size(slice_drop(name, strlen("(...)")));
        return separator ? strlen("(...)") + separator : 0;
    }
    for (size_t size = 1; size < name.size; size++) {
        char last = name.data[size - 1];
        if (last == ' ' || last == '.' || last == '(' || last == '[')
            break;
        size_t separator = separator_size(slice_drop(name, size));
        if (separator)
            return size + separator;
    }
    return 0;
}

/* The size of what GHC put before a written name: CAF:, $w, $s, $c, $dm, or $f with its instance.
 */
static size_t prefix_size(Slice name) {
    static const char *const prefixes[] = {"CAF:", "$w", "$s", "$c", "$dm", "$f"};
    size_t method = slice_starts_with(name, "$f") ? slice_find(name, "_$") : name.size;
    if (method < name.size)
        return method + 1;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (slice_starts_with(name, prefixes[i]) && name.size > strlen(prefixes[i]))
            return strlen(prefixes[i]);
    return 0;
}

static size_t expendable_size(Slice name) {
    size_t size = prefix_size(name);
    return size ? size : qualifier_size(name);
}

static bool fits(Slice text, size_t cells) {
    return utf8_take_cells(text, cells).size == text.size;
}

Label label_fit(Slice name, size_t cells) {
    if (cells < FEWEST_CELLS)
        return (Label){0};
    if (fits(name, cells))
        return (Label){.stem = name};
    name = without_source(name);
    Label label = {.stem = without_tail(name)};
    Slice tail = slice_drop(name, label.stem.size);
    if (cells >= tail.size + FEWEST_CELLS_BESIDE_TAIL) {
        label.tail = tail;
        cells -= tail.size;
    }
    for (size_t size; !fits(label.stem, cells) && (size = expendable_size(label.stem));)
        label.stem = slice_drop(label.stem, size);
    label.is_cut = !fits(label.stem, cells);
    if (label.is_cut)
        label.stem = utf8_take_cells(label.stem, cells - 1);
    return label;
}
