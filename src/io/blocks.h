/* A source as a series of blocks. Once a regular file has proved long, a second
 * thread reads ahead of the parser. */
#pragma once

#include "io/source.h"

/* So many bytes before and after a block's own are free for the taker to write in. */
enum { BLOCK_MARGIN = 16 * 1024 };

typedef struct {
    char *bytes;
    size_t size;
    SourceState state; /* at its end */
} Block;

typedef struct Blocks Blocks;

/* Takes over the descriptor. Reading ahead suits only a file that never keeps its reader waiting.
 */
Blocks *blocks_open(int file, bool may_read_ahead);
void blocks_close(Blocks *blocks);

/* The next block, unless the last has been taken. It outlives the next call, and no more. */
Block blocks_take(Blocks *blocks);
