/* A view of bytes that someone else owns. It need not end in NUL and may contain one. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    const char *data;
    size_t size;
} Slice;

#define SLICE(literal) ((Slice){"" literal, sizeof(literal) - 1})

/* The two arguments for printf's "%.*s". */
#define SLICE_ARGS(slice) (int)(slice).size, ((slice).size ? (slice).data : "")

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* For what folds to a few instructions when given a literal, which the compiler cannot foresee. */
#define ALWAYS_INLINE static inline __attribute__((always_inline))

ALWAYS_INLINE Slice slice_of(const char *text) {
    return (Slice){text, strlen(text)};
}

static inline Slice slice_between(const char *start, const char *end) {
    return (Slice){start, (size_t)(end - start)};
}

static inline const char *slice_end(Slice text) {
    return text.data + text.size;
}

/* The first `count` bytes, or all of them if there are fewer. */
static inline Slice slice_take(Slice text, size_t count) {
    return (Slice){text.data, count < text.size ? count : text.size};
}

/* What follows the first `count` bytes, which may be nothing. */
static inline Slice slice_drop(Slice text, size_t count) {
    size_t dropped = count < text.size ? count : text.size;
    return dropped ? (Slice){text.data + dropped, text.size - dropped} : text;
}

ALWAYS_INLINE bool slice_equals(Slice a, Slice b) {
    return a.size == b.size && (b.size == 0 || memcmp(a.data, b.data, b.size) == 0);
}

ALWAYS_INLINE bool slice_is(Slice text, const char *other) {
    return slice_equals(text, slice_of(other));
}

ALWAYS_INLINE bool slice_starts_with(Slice text, const char *prefix) {
    return slice_is(slice_take(text, strlen(prefix)), prefix);
}

ALWAYS_INLINE bool slice_ends_with(Slice text, const char *suffix) {
    size_t size = strlen(suffix);
    return text.size >= size && slice_is(slice_drop(text, text.size - size), suffix);
}

static inline bool is_digit(char byte) {
    return byte >= '0' && byte <= '9';
}

static inline bool is_upper(char byte) {
    return byte >= 'A' && byte <= 'Z';
}

static inline bool is_blank(char byte) {
    return byte == ' ' || byte == '\t';
}

static inline Slice slice_trim_start(Slice text) {
    while (text.size && is_blank(text.data[0]))
        text = slice_drop(text, 1);
    return text;
}

static inline Slice slice_trim_end(Slice text) {
    while (text.size && is_blank(text.data[text.size - 1]))
        text.size--;
    return text;
}

static inline Slice slice_trim(Slice text) {
    return slice_trim_start(slice_trim_end(text));
}

/* Removes and returns the last blank-separated word of `*text`, with the blanks before it. */
static inline Slice slice_pop_word(Slice *text) {
    size_t start = text->size;
    while (start && !is_blank(text->data[start - 1]))
        start--;
    Slice word = slice_drop(*text, start);
    *text = slice_trim_end(slice_take(*text, start));
    return word;
}

/* Removes and returns the first blank-separated word of `*text`, with the blanks after it. */
Slice slice_shift_word(Slice *text);

/* Removes and returns what precedes the first `separator` in `*text`, or all of it. */
Slice slice_split(Slice *text, char separator);

/* The offset of the first or last occurrence, or `text.size` if there is none. */
size_t slice_find_slice(Slice text, Slice needle);
size_t slice_find_last(Slice text, char byte);

static inline size_t slice_find(Slice text, const char *needle) {
    return slice_find_slice(text, slice_of(needle));
}

static inline bool slice_contains(Slice text, const char *needle) {
    return slice_find(text, needle) < text.size;
}

static inline bool slice_contains_slice(Slice text, Slice needle) {
    return slice_find_slice(text, needle) < text.size;
}

static inline bool slice_is_text(Slice bytes) {
    return !memchr(bytes.data, '\0', bytes.size);
}

/* Orders by bytes, like strcmp. */
int slice_compare(Slice a, Slice b);

/* What follows the last slash or backslash. */
Slice slice_basename(Slice path);
