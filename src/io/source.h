/* The bytes of a file, with gzip undone, and UTF-16 that has a byte order mark turned into UTF-8.
 */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t file_offset; /* how much of the file itself has been read */
    bool has_ended;
    const char *damage; /* what ended it early, or NULL */
    int system_error;   /* or else this errno, if it is not 0 */
} SourceState;

typedef struct Source Source;

/* Takes over the descriptor. */
Source *source_open(int file);
void source_close(Source *source);

/* Stores up to `room` bytes, which is some kilobytes at least, and returns how many. All that
 * comes before damage is given. There are none only at the end. */
size_t source_read(Source *source, char *bytes, size_t room);

SourceState source_state(const Source *source);
