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

/* Rearranges records so that the one at `order[i].id` comes i-th. It uses up the ids. */
void sort_apply(Keyed *order, void *records, size_t count, size_t record_size);

/* Sorts any records by the uint64_t that each has at `key_offset`. Quick if they are in order. */
void sort_records(void *records, size_t count, size_t record_size, size_t key_offset);

#define SORT_BY_MEMBER(array, Type, member)                                                        \
    sort_records((array).items, (array).count, sizeof(Type), offsetof(Type, member))
