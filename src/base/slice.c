#include "base/slice.h"

#include "base/system.h"

Slice slice_shift_word(Slice *text) {
    size_t end = 0;
    while (end < text->size && !is_blank(text->data[end]))
        end++;
    Slice word = slice_take(*text, end);
    *text = slice_trim_start(slice_drop(*text, end));
    return word;
}

Slice slice_split(Slice *text, char separator) {
    const char *found = text->size ? memchr(text->data, separator, text->size) : NULL;
    Slice first = found ? slice_between(text->data, found) : *text;
    *text = slice_drop(*text, first.size + 1);
    return first;
}

size_t slice_find_slice(Slice text, Slice needle) {
    const char *found =
        text.size ? system_find(text.data, text.size, needle.data, needle.size) : NULL;
    return found ? (size_t)(found - text.data) : text.size;
}

size_t slice_find_last(Slice text, char byte) {
    const char *found = text.size ? system_find_last(text.data, text.size, byte) : NULL;
    return found ? (size_t)(found - text.data) : text.size;
}

int slice_compare(Slice a, Slice b) {
    size_t shared = a.size < b.size ? a.size : b.size;
    int order = shared ? memcmp(a.data, b.data, shared) : 0;
    return order ? order : (a.size > b.size) - (a.size < b.size);
}

Slice slice_basename(Slice path) {
    size_t start = path.size;
    while (start && path.data[start - 1] != '/' && path.data[start - 1] != '\\')
        start--;
    return slice_drop(path, start);
}
