#include "base/writer.h"

#include "base/memory.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

enum { FILE_BUFFER_SIZE = 64 * 1024 };

Writer writer_to_file(int file) {
    return (Writer){.data = NEW_ARRAY(char, FILE_BUFFER_SIZE),
                    .capacity = FILE_BUFFER_SIZE,
                    .has_file = true,
                    .file = file};
}

static void write_to_file(Writer *writer, Slice text) {
    while (text.size && !writer->error) {
        ssize_t written = write(writer->file, text.data, text.size);
        if (written >= 0)
            text = slice_drop(text, (size_t)written);
        else if (errno != EINTR)
            writer->error = errno;
    }
}

bool writer_flush(Writer *writer) {
    if (!writer->has_file)
        return true;
    write_to_file(writer, writer_contents(writer));
    writer->size = 0;
    return !writer->error;
}

void writer_free(Writer *writer) {
    free(writer->data);
    *writer = (Writer){0};
}

void writer_make_room(Writer *writer, size_t size) {
    writer_flush(writer);
    writer->data = memory_grow(writer->data, &writer->capacity, writer->size + size + 1, 1);
}

void write_large(Writer *writer, Slice text) {
    writer_flush(writer);
    if (writer->has_file)
        write_to_file(writer, text);
    else
        write_slice(writer, text);
}

void write_repeated(Writer *writer, char byte, size_t count) {
    memset(writer_reserve(writer, count), byte, count);
    writer->size += count;
}

void write_format(Writer *writer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int size = vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    if (size <= 0)
        return;
    va_start(arguments, format);
    vsnprintf(writer_reserve(writer, (size_t)size + 1), (size_t)size + 1, format, arguments);
    va_end(arguments);
    writer->size += (size_t)size;
}
