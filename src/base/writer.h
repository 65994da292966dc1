/* Buffered output to a file descriptor or to memory. A failed write is remembered and later
 * output is dropped, so callers check once, with writer_flush. All zeros writes to memory. */
#pragma once

#include "base/number.h"

typedef struct {
    char *data;
    size_t size, capacity;
    bool has_file;
    int file;
    int error; /* the errno of the first failed write */
} Writer;

Writer writer_to_file(int file);

/* False if any write has failed. */
bool writer_flush(Writer *writer);

/* Neither flushes nor closes the file. */
void writer_free(Writer *writer);

/* All that a writer to memory holds, valid until its next write. */
static inline Slice writer_contents(const Writer *writer) {
    return (Slice){writer->data ? writer->data : "", writer->size};
}

void writer_make_room(Writer *writer, size_t size);

/* Room for `size` bytes. Fill any part of it, and add the bytes used to `writer->size`. */
static inline char *writer_reserve(Writer *writer, size_t size) {
    if (writer->capacity - writer->size <= size)
        writer_make_room(writer, size);
    return writer->data + writer->size;
}

ALWAYS_INLINE void write_slice(Writer *writer, Slice text) {
    if (text.size)
        memcpy(writer_reserve(writer, text.size), text.data, text.size);
    writer->size += text.size;
}

ALWAYS_INLINE void write_text(Writer *writer, const char *text) {
    write_slice(writer, slice_of(text));
}

static inline void write_byte(Writer *writer, char byte) {
    *writer_reserve(writer, 1) = byte;
    writer->size++;
}

static inline void write_numeral(Writer *writer, Numeral numeral) {
    memcpy(writer_reserve(writer, sizeof numeral.text), numeral.text, sizeof numeral.text);
    writer->size += numeral.size;
}

static inline void write_integer(Writer *writer, uint64_t value) {
    writer->size += number_spell(value, writer_reserve(writer, NUMBER_MOST_DIGITS));
}

/* As write_slice, but a file gets it without a copy. */
void write_large(Writer *writer, Slice text);

void write_repeated(Writer *writer, char byte, size_t count);

/* For what is written once. It is too slow for each frame or row. */
__attribute__((format(printf, 2, 3))) void write_format(Writer *writer, const char *format, ...);
