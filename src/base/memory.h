/* Allocation that cannot return NULL, and growing arrays. Release everything with free(). */
#pragma once

#include <stddef.h>
#include <stdlib.h>

/* Ends the process. The driver defines it, since only the driver prints or exits. */
_Noreturn void memory_exhausted(void);

__attribute__((returns_nonnull)) void *memory_resize(void *block, size_t count, size_t item_size);
__attribute__((returns_nonnull)) void *memory_zeroed(size_t count, size_t item_size);

/* Returns `items` with room for `needed` of them, doubling `*capacity` as often as it takes. */
__attribute__((returns_nonnull)) void *memory_grow(void *items, size_t *capacity, size_t needed,
                                                   size_t item_size);

#define NEW_ARRAY(Type, count) ((Type *)memory_resize(NULL, (count), sizeof(Type)))
#define NEW_ZEROED(Type, count) ((Type *)memory_zeroed((count), sizeof(Type)))

/* A growing array. All zeros is an empty one. */
#define ARRAY(Type)                                                                                \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                      \
        size_t count, capacity;                                                                    \
    }

/* The items may well be pointers. */
#define ITEM_SIZE(array) (sizeof *(array).items) /* NOLINT(bugprone-sizeof-expression) */

#define ARRAY_RESERVE(array, needed)                                                               \
    ((needed) > (array).capacity || !(array).items                                                 \
         ? (void)((array).items =                                                                  \
                      memory_grow((array).items, &(array).capacity, (needed), ITEM_SIZE(array)))   \
         : (void)0)

/* The value may not read the array that it is pushed onto. */
#define ARRAY_PUSH(array, ...)                                                                     \
    (ARRAY_RESERVE(array, (array).count + 1), (array).items[(array).count++] = (__VA_ARGS__))

#define ARRAY_REMOVE(array, index)                                                                 \
    memmove((array).items + (index), (array).items + (index) + 1,                                  \
            (--(array).count - (index)) * ITEM_SIZE(array))

#define ARRAY_END(array) ((array).count ? (array).items + (array).count : (array).items)
#define ARRAY_LAST(array) ((array).items[(array).count - 1])
#define ARRAY_POP(array) ((array).items[--(array).count])
