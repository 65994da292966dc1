#include "read/replay.h"

#include "base/temporary.h"

#include <errno.h>
#include <unistd.h>

enum { COMPARED_SIZE = 32, MOST_HELD = 8 << 20 };

static bool fail(Replay *replay, const char *action) {
    return READER_ERROR(replay->reader, "cannot %s: %s", action, strerror(errno));
}

Slice replay_piece(Replay *replay, uint64_t offset, size_t size) {
    if (!replay->file)
        return slice_take(slice_drop(writer_contents(&replay->held), offset), size);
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

static FILE *open_temporary(void) {
    int file = temporary_open();
    return file < 0 ? NULL : fdopen(file, "w+b");
}

static void write_held(Replay *replay) {
    if (!replay->file && !replay->error)
        replay->file = open_temporary();
    Slice held = writer_contents(&replay->held);
    if (!replay->error &&
        (!replay->file || fwrite(held.data, 1, held.size, replay->file) < held.size ||
         fflush(replay->file) != 0))
        replay->error = errno;
    replay->held.size = 0;
}

void replay_begin(Replay *replay, Reader *reader) {
    *replay = (Replay){.reader = reader};
    if (open_original(replay))
        return;
    replay_close(replay);
    *replay = (Replay){.reader = reader, .is_copy = true};
}

uint64_t replay_keep(Replay *replay, uint64_t offset, Slice bytes) {
    if (replay->is_copy) {
        offset = replay->size;
        if (replay->held.size + bytes.size > MOST_HELD)
            write_held(replay);
        write_slice(&replay->held, bytes);
    }
    replay->size = offset + bytes.size; /* the file may have grown since it was opened */
    return offset;
}

static bool check_copy(Replay *replay) {
    return !replay->error ||
           READER_ERROR(replay->reader,
                        "cannot copy it to a temporary file in %s, to read it twice: %s",
                        temporary_folder(), strerror(replay->error));
}

bool replay_rewind(Replay *replay) {
    if (replay->is_copy && replay->file)
        write_held(replay);
    return check_copy(replay);
}

bool replay_open(Replay *replay, Reader *reader) {
    replay_begin(replay, reader);
    Input *input = reader->input;
    for (Slice bytes; replay->is_copy && !replay->error && (bytes = input_peek(input, 1)).size;) {
        replay_keep(replay, 0, bytes);
        write_held(replay);
        input_skip(input, bytes.size);
    }
    return check_copy(replay) && !log_failed(reader->log);
}

static bool attach_at_start(Replay *replay, Input *input) {
    int file = dup(fileno(replay->file));
    if (file < 0)
        return fail(replay, "read it twice");
    lseek(file, 0, SEEK_SET);
    return input_attach(input, file);
}

/* After a failure there is no second pass to repeat the first one's messages. */
static void pass_on_messages(const Log *from, Log *to) {
    for (size_t i = 0; i < from->warnings.count; i++)
        log_warning(to, NOWHERE, "%s", from->warnings.items[i].data);
    if (log_failed(from))
        log_record_error(to, NOWHERE, "%s", from->error.data);
}

static bool run_apart(Replay *replay, FirstPass *pass, void *context) {
    const Reader *reader = replay->reader;
    Log log = {0};
    Input input = {.name = reader->input->name,
                   .log = &log,
                   .progress = reader->input->progress,
                   .forgives_damage = reader->input->forgives_damage};
    Reader scratch = {
        .input = &input, .options = reader->options, .profile = reader->profile, .log = &log};
    bool succeeded = attach_at_start(replay, &input);
    if (succeeded) {
        input_begin(&input);
        succeeded = pass(&scratch, context) && !log_failed(&log);
    }
    if (!succeeded)
        pass_on_messages(&log, reader->log);
    input_close(&input);
    log_free(&log);
    return succeeded;
}

bool replay_first_pass(Reader *reader, FirstPass *pass, void *context) {
    Replay replay;
    bool succeeded = replay_open(&replay, reader) && run_apart(&replay, pass, context);
    if (succeeded && replay.is_copy)
        succeeded = attach_at_start(&replay, reader->input);
    replay_close(&replay);
    return succeeded;
}

void replay_close(Replay *replay) {
    if (replay->file)
        fclose(replay->file);
    writer_free(&replay->piece);
    writer_free(&replay->held);
    *replay = (Replay){0};
}
