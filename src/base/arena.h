/* Storage for many strings that are released together. All zeros is an empty arena. */
#pragma once

#include "base/slice.h"

#include <stdarg.h>

typedef struct {
    struct ArenaBlock *newest;
    size_t used, capacity; /* of the newest block */
} Arena;

/* Each result is followed by a NUL and stays in place until the arena is freed. */
Slice arena_copy(Arena *arena, Slice text);
Slice arena_join(Arena *arena, const Slice *parts, size_t count);
__attribute__((format(printf, 2, 3))) Slice arena_format(Arena *arena, const char *format, ...);
__attribute__((format(printf, 2, 0))) Slice arena_vformat(Arena *arena, const char *format,
                                                          va_list arguments);

void arena_free(Arena *arena);
