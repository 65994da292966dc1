#include "read/replay.h"

#include <errno.h>
#include <unistd.h>

enum { COMPARED_SIZE = 32 };

static bool fail(Replay *replay, const char *action) {
    return READER_ERROR(replay->reader, "cannot %s: %s", action, strerror(errno));
}

Slice replay_piece(Replay *replay, uint64_t offset, size_t size) {
    uint64_t left = offset < replay->size ? replay->size - offset : 0;
    size = size < left ? size : (size_t)left;
    char *room = writer_reserve(&replay->piece, size);
    ssize_t got = pread(fileno(replay->file), room, size, (off_t)offset);
    if (got < 0)
        fail(replay, "read it");
    return (Slice){room, got < 0 ? 0 : (size_t)got};
}

/* Succeeds if the file on disk holds the very bytes that the input gives. */
static bool open_original(Replay *replay) {
    Input *input = replay->reader->input;
    if (!input->file_size || strcmp(input->name, input_name("-")) == 0)
        return false;
    replay->file = fopen(input->name, "rb");
    replay->size = input->file_size;
    return replay->file && slice_equals(slice_take(input_peek(input, COMPARED_SIZE), COMPARED_SIZE),
                                        replay_piece(replay, 0, COMPARED_SIZE));
}

static bool open_copy(Replay *replay) {
    static const char action[] = "copy it to a temporary file, to read it twice";
    Input *input = replay->reader->input;
    if (replay->file)
        fclose(replay->file);
    replay->file = tmpfile();
    if (!replay->file)
        return fail(replay, action);
    replay->size = 0;
    for (Slice bytes; (bytes = input_peek(input, 1)).size; input_skip(input, bytes.size)) {
        if (fwrite(bytes.data, 1, bytes.size, replay->file) < bytes.size)
            return fail(replay, action);
        replay->size += bytes.size;
    }
    return fflush(replay->file) == 0 || fail(replay, action);
}

bool replay_open(Replay *replay, Reader *reader) {
    *replay = (Replay){.reader = reader};
    bool is_original = open_original(replay);
    if ((!is_original && !open_copy(replay)) || log_failed(reader->log))
        return false;
    replay->warning_count = reader->log->warnings.count;
    return is_original || replay_restart(replay);
}

bool replay_restart(Replay *replay) {
    Reader *reader = replay->reader;
    Input earlier = *reader->input;
    input_close(reader->input);
    rewind(replay->file);
    Slice path = arena_format(&reader->log->storage, "/dev/fd/%d", fileno(replay->file));
    bool succeeded = input_open(reader->input, path.data, reader->log);
    reader->input->name = earlier.name;
    reader->input->progress = earlier.progress;
    reader->log->warnings.count = replay->warning_count;
    replay->is_partial |= earlier.is_partial;
    reader->damage_count = replay->is_partial;
    return succeeded;
}

void replay_close(Replay *replay) {
    if (replay->file)
        fclose(replay->file);
    writer_free(&replay->piece);
    *replay = (Replay){0};
}
