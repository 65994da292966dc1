/* Reads an input more than once, for logs that are not written in the order of time. Looking twice
 * keeps memory from growing with the log. A pipe or gzip data is copied to a temporary file. */
#pragma once

#include "base/writer.h"
#include "read/reader.h"

#include <stdio.h>

typedef struct {
    Reader *reader;
    FILE *file;
    uint64_t size;
    bool is_copy;
    Writer piece;
    Writer held; /* what replay_keep has copied and no file has yet */
    int error;   /* the errno of a copy that failed */
} Replay;

/* A look through the whole input. False, with an error in the reader's log, if it fails. */
typedef bool FirstPass(Reader *reader, void *context);

/* Runs `pass` on an input and a log of its own, so that `reader` still has all its bytes to take,
 * and hears of damage only once. Call it before taking any bytes. */
bool replay_first_pass(Reader *reader, FirstPass *pass, void *context);

/* For reading in any order. Call it before taking any bytes, take none afterwards, and close the
 * replay even if it fails. */
bool replay_open(Replay *replay, Reader *reader);
void replay_close(Replay *replay);

/* For reading some parts again once the input has been taken. Begin before taking any bytes, keep
 * each part as it passes, and rewind before the first replay_piece. Only those parts of a pipe are
 * copied, and to memory while they are small. */
void replay_begin(Replay *replay, Reader *reader);
/* The result is where replay_piece will find the bytes, which are at `offset` in the input. */
uint64_t replay_keep(Replay *replay, uint64_t offset, Slice bytes);
bool replay_rewind(Replay *replay);

/* Bytes from anywhere, valid until the next call. There are fewer than `size` at the end of the
 * file, and after a failure, which is in the log. */
Slice replay_piece(Replay *replay, uint64_t offset, size_t size);
