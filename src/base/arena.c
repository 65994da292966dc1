#include "base/arena.h"

#include "base/memory.h"

#include <stdio.h>

/* Blocks double, so that those of a large arena come in huge pages. */
enum { FIRST_BLOCK_SIZE = 32 * 1024, LARGEST_BLOCK_SIZE = 8 << 20 };

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    char bytes[];
} ArenaBlock;

static size_t next_capacity(const Arena *arena) {
    if (!arena->newest)
        return FIRST_BLOCK_SIZE;
    return arena->capacity < LARGEST_BLOCK_SIZE / 2 ? 2 * arena->capacity : LARGEST_BLOCK_SIZE;
}

static char *allocate_string(Arena *arena, size_t size) {
    if (!arena->newest || size >= arena->capacity - arena->used) {
        size_t capacity = size < next_capacity(arena) ? next_capacity(arena) : size + 1;
        ArenaBlock *block = memory_resize(NULL, 1, sizeof(ArenaBlock) + capacity);
        block->older = arena->newest;
        *arena = (Arena){.newest = block, .capacity = capacity};
    }
    char *text = arena->newest->bytes + arena->used;
    text[size] = '\0';
    arena->used += size + 1;
    return text;
}

Slice arena_join(Arena *arena, const Slice *parts, size_t count) {
    size_t size = 0;
    for (size_t i = 0; i < count; i++)
        size += parts[i].size;
    if (size == 0)
        return SLICE("");
    char *text = allocate_string(arena, size);
    for (size_t i = 0, at = 0; i < count; at += parts[i++].size)
        if (parts[i].size)
            memcpy(text + at, parts[i].data, parts[i].size);
    return (Slice){text, size};
}

Slice arena_copy(Arena *arena, Slice text) {
    if (text.size == 0)
        return SLICE("");
    return (Slice){memcpy(allocate_string(arena, text.size), text.data, text.size), text.size};
}

Slice arena_vformat(Arena *arena, const char *format, va_list arguments) {
    va_list measured;
    va_copy(measured, arguments);
    int size = vsnprintf(NULL, 0, format, measured);
    va_end(measured);
    if (size <= 0)
        return SLICE("");
    char *text = allocate_string(arena, (size_t)size);
    vsnprintf(text, (size_t)size + 1, format, arguments);
    return (Slice){text, (size_t)size};
}

Slice arena_format(Arena *arena, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Slice text = arena_vformat(arena, format, arguments);
    va_end(arguments);
    return text;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *block = arena->newest;
        arena->newest = block->older;
        free(block);
    }
    *arena = (Arena){0};
}
