#include "base/memory.h"

#include "base/system.h"

enum { FIRST_CAPACITY = 16 };

static void *checked(void *block, size_t size) {
    if (!block)
        memory_exhausted();
    system_advise_block(block, size);
    return block;
}

void *memory_resize(void *block, size_t count, size_t item_size) {
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size))
        memory_exhausted();
    return checked(realloc(block, size ? size : 1), size);
}

void *memory_zeroed(size_t count, size_t item_size) {
    return checked(calloc(count ? count : 1, item_size), count * item_size);
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (*capacity == 0)
        *capacity = FIRST_CAPACITY;
    while (*capacity < needed)
        *capacity *= 2;
    return memory_resize(items, *capacity, item_size);
}
