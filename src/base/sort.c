#include "base/sort.h"

#include "base/memory.h"

#include <string.h>

enum { INSERTION_LIMIT = 48, DIGIT_BITS = 8, DIGIT_VALUES = 1 << DIGIT_BITS };

static void insertion_sort(Keyed *items, size_t count) {
    for (size_t i = 1; i < count; i++) {
        Keyed item = items[i];
        size_t at = i;
        for (; at > 0 && items[at - 1].key > item.key; at--)
            items[at] = items[at - 1];
        items[at] = item;
    }
}

static uint64_t varying_bits(const Keyed *items, size_t count) {
    uint64_t bits = 0;
    for (size_t i = 1; i < count; i++)
        bits |= items[i].key ^ items[0].key;
    return bits;
}

/* Groups the items by the digit at `shift`. `ends` starts as zeros, and gets each group's end. */
static void distribute(Keyed *items, Keyed *spare, size_t count, unsigned shift, size_t *ends) {
    for (size_t i = 0; i < count; i++)
        ends[(items[i].key >> shift) % DIGIT_VALUES]++;
    for (size_t digit = 0, start = 0; digit < DIGIT_VALUES; digit++) {
        size_t size = ends[digit];
        ends[digit] = start;
        start += size;
    }
    for (size_t i = 0; i < count; i++)
        spare[ends[(items[i].key >> shift) % DIGIT_VALUES]++] = items[i];
    memcpy(items, spare, count * sizeof *items);
}

/* The highest digit goes first, since its groups soon fit in the processor's cache.
 * NOLINTNEXTLINE(misc-no-recursion): once for each digit of a key, at most */
static void radix_sort(Keyed *items, Keyed *spare, size_t count) {
    uint64_t varying = varying_bits(items, count);
    if (!varying)
        return;
    unsigned width = 64 - (unsigned)__builtin_clzll(varying);
    size_t ends[DIGIT_VALUES] = {0};
    distribute(items, spare, count, width > DIGIT_BITS ? width - DIGIT_BITS : 0, ends);
    for (size_t digit = 0, start = 0; digit < DIGIT_VALUES; start = ends[digit++]) {
        if (ends[digit] - start <= INSERTION_LIMIT)
            insertion_sort(items + start, ends[digit] - start);
        else
            radix_sort(items + start, spare, ends[digit] - start);
    }
}

void sort_keyed(Keyed *items, size_t count) {
    if (count <= INSERTION_LIMIT) {
        insertion_sort(items, count);
        return;
    }
    Keyed *spare = NEW_ARRAY(Keyed, count);
    radix_sort(items, spare, count);
    free(spare);
}

/* Follows each cycle of the permutation, since a copy of long tracks would double their memory. */
void sort_apply(Keyed *order, void *records, size_t count, size_t record_size) {
    char *bytes = records;
    char *held = memory_resize(NULL, 1, record_size);
    for (uint32_t first = 0; first < count; first++) {
        if (order[first].id == first)
            continue;
        memcpy(held, bytes + first * record_size, record_size);
        uint32_t place = first;
        for (uint32_t from; (from = order[place].id) != first; place = from) {
            memcpy(bytes + place * record_size, bytes + from * record_size, record_size);
            order[place].id = place;
        }
        memcpy(bytes + place * record_size, held, record_size);
        order[place].id = place;
    }
    free(held);
}

static inline uint64_t key_at(const char *keys, size_t index, size_t record_size) {
    uint64_t key = 0;
    memcpy(&key, keys + index * record_size, sizeof key);
    return key;
}

void sort_records(void *records, size_t count, size_t record_size, size_t key_offset) {
    if (count < 2)
        return;
    const char *keys = (const char *)records + key_offset;
    size_t sorted = 1;
    while (sorted < count &&
           key_at(keys, sorted - 1, record_size) <= key_at(keys, sorted, record_size))
        sorted++;
    if (sorted == count)
        return;
    Keyed *order = NEW_ARRAY(Keyed, count);
    for (uint32_t i = 0; i < count; i++)
        order[i] = (Keyed){key_at(keys, i, record_size), i};
    sort_keyed(order, count);
    sort_apply(order, records, count, record_size);
    free(order);
}
