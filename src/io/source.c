#include "io/source.h"

#include "base/memory.h"
#include "base/slice.h"

#include <errno.h>
#include <iconv.h>
#include <unistd.h>
#include <zlib.h>

#define GZIP_MARK "\x1F\x8B"

enum { MARK_SIZE = 2, BUFFER_SIZE = 64 * 1024, GZIP_WINDOW_BITS = 16 + MAX_WBITS };

struct Source {
    int file;
    SourceState state;
    bool has_begun;

    z_stream stream;
    Bytef *packed; /* NULL unless the file is gzip data */

    iconv_t converter;
    char *wide; /* NULL unless the text is UTF-16 */
    size_t wide_size;
};

Source *source_open(int file) {
    Source *source = NEW_ZEROED(Source, 1);
    source->file = file;
    return source;
}

void source_close(Source *source) {
    if (source->packed)
        inflateEnd(&source->stream);
    if (source->wide)
        iconv_close(source->converter);
    close(source->file);
    free(source->packed);
    free(source->wide);
    free(source);
}

SourceState source_state(const Source *source) {
    return source->state;
}

/* The first damage is the cause of any other. */
static void end(Source *source, const char *damage) {
    source->state.has_ended = true;
    if (!source->state.damage)
        source->state.damage = damage;
}

static size_t read_file(Source *source, void *bytes, size_t room) {
    size_t size = 0;
    while (size < room && !source->state.system_error) {
        ssize_t got = read(source->file, (char *)bytes + size, room - size);
        if (got == 0)
            break;
        if (got > 0)
            size += (size_t)got;
        else if (errno != EINTR)
            source->state.system_error = errno;
    }
    source->state.file_offset += size;
    return size;
}

static bool has_packed_bytes(Source *source) {
    z_stream *stream = &source->stream;
    if (!stream->avail_in) {
        stream->next_in = source->packed;
        stream->avail_in = (uInt)read_file(source, source->packed, BUFFER_SIZE);
    }
    return stream->avail_in > 0;
}

/* Another member may follow, as after `cat a.gz b.gz`, or the zeros that pad an archive. */
static void end_member(Source *source) {
    z_stream *stream = &source->stream;
    if (has_packed_bytes(source) && *stream->next_in == GZIP_MARK[0]) {
        inflateReset(stream);
        return;
    }
    for (; has_packed_bytes(source) && !*stream->next_in; stream->avail_in--)
        stream->next_in++;
    end(source, stream->avail_in ? "the gzip data is followed by something else" : NULL);
}

/* gzread would drop the last of the bytes before damage, and hide what follows the data. */
static size_t read_gzip(Source *source, char *bytes, size_t room) {
    z_stream *stream = &source->stream;
    stream->next_out = (Bytef *)bytes;
    stream->avail_out = (uInt)room;
    while (stream->avail_out && !source->state.has_ended) {
        has_packed_bytes(source);
        int status = inflate(stream, Z_NO_FLUSH);
        if (status == Z_MEM_ERROR)
            memory_exhausted();
        else if (status == Z_STREAM_END)
            end_member(source);
        else if (status == Z_BUF_ERROR)
            end(source, "the gzip data is cut short");
        else if (status != Z_OK)
            end(source, "the gzip data is corrupt");
    }
    return room - stream->avail_out;
}

static size_t read_unpacked(Source *source, char *bytes, size_t room) {
    if (source->packed)
        return read_gzip(source, bytes, room);
    size_t size = source->state.has_ended ? 0 : read_file(source, bytes, room);
    if (size < room)
        end(source, NULL);
    return size;
}

static size_t read_utf16(Source *source, char *bytes, size_t room) {
    /* Two bytes become three at most, so all that is read will fit. */
    size_t wanted = room / 2 < BUFFER_SIZE ? room / 2 : BUFFER_SIZE;
    size_t kept = source->wide_size;
    source->wide_size += read_unpacked(source, source->wide + kept, wanted - kept);
    char *from = source->wide;
    char *to = bytes;
    bool failed = iconv(source->converter, &from, &source->wide_size, &to, &room) == (size_t)-1;
    if (failed && errno == EILSEQ)
        end(source, "the UTF-16 text is corrupt");
    else if (failed && source->state.has_ended)
        end(source, "the UTF-16 text is cut short");
    memmove(source->wide, from, source->wide_size);
    return (size_t)(to - bytes);
}

static void begin_gzip(Source *source) {
    source->packed = NEW_ARRAY(Bytef, BUFFER_SIZE);
    source->stream.next_in = memcpy(source->packed, GZIP_MARK, MARK_SIZE);
    source->stream.avail_in = MARK_SIZE;
    if (inflateInit2(&source->stream, GZIP_WINDOW_BITS) != Z_OK)
        memory_exhausted();
}

static void begin_utf16(Source *source, const char *encoding) {
    source->converter = iconv_open("UTF-8", encoding);
    if ((intptr_t)source->converter == -1)
        end(source, "this system cannot convert UTF-16 text");
    else
        source->wide = NEW_ARRAY(char, BUFFER_SIZE);
}

/* Looks for marks in the first bytes. Returns how many of those are content, and stores them. */
static size_t begin(Source *source, char *bytes) {
    source->has_begun = true;
    Slice mark = {bytes, read_unpacked(source, bytes, MARK_SIZE)};
    if (slice_is(mark, GZIP_MARK)) {
        begin_gzip(source);
        mark.size = read_unpacked(source, bytes, MARK_SIZE);
    }
    bool is_little_endian = slice_is(mark, "\xFF\xFE");
    if (!is_little_endian && !slice_is(mark, "\xFE\xFF"))
        return mark.size;
    begin_utf16(source, is_little_endian ? "UTF-16LE" : "UTF-16BE");
    return 0;
}

size_t source_read(Source *source, char *bytes, size_t room) {
    size_t size = source->has_begun ? 0 : begin(source, bytes);
    return source->wide ? read_utf16(source, bytes, room)
                        : size + read_unpacked(source, bytes + size, room - size);
}
