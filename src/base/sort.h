/* Stable sorting of ids by an integer key, in linear time. */
#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint64_t key;
    uint32_t id;
} Keyed;

/* Ascending. For the heaviest first, use `~cost` as the key. */
void sort_keyed(Keyed *items, size_t count);
