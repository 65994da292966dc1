/* A file as a series of blocks, with gzip undone. Once a regular file has proved long, a second
 * thread reads ahead of the parser. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* So many bytes before and after a block's own are free for the taker to write in. */
enum { BLOCK_MARGIN = 16 * 1024 };

typedef struct {
    char *bytes;
    size_t size;
    uint64_t file_offset; /* of its end, before gzip is undone */
    bool is_last;
    int zlib_status, system_error; /* why the last one is last */
} Block;

typedef struct Blocks Blocks;

/* Takes over the descriptor. Reading ahead suits only a file that never keeps its reader waiting.
 */
Blocks *blocks_open(int file, bool may_read_ahead);
void blocks_close(Blocks *blocks);

/* The next block, unless the last has been taken. It outlives the next call, and no more. */
Block blocks_take(Blocks *blocks);
