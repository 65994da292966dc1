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
    size_t warning_count; /* at the start */
    bool is_partial;      /* the copy is of damaged gzip data */
    Writer piece;
} Replay;

/* Call it before taking any bytes, and close the replay even if it fails. */
bool replay_open(Replay *replay, Reader *reader);
void replay_close(Replay *replay);

/* Puts the reader's input back at its start, and forgets the warnings of the earlier pass. */
bool replay_restart(Replay *replay);

/* Bytes from anywhere, valid until the next call. There are fewer than `size` at the end of the
 * file, and after a failure, which is in the log. */
Slice replay_piece(Replay *replay, uint64_t offset, size_t size);
