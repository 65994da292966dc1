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

static void distribute(const Keyed *from, Keyed *to, size_t count, unsigned shift) {
    size_t starts[DIGIT_VALUES + 1] = {0};
    for (size_t i = 0; i < count; i++)
        starts[(from[i].key >> shift) % DIGIT_VALUES + 1]++;
    for (size_t digit = 0; digit < DIGIT_VALUES; digit++)
        starts[digit + 1] += starts[digit];
    for (size_t i = 0; i < count; i++)
        to[starts[(from[i].key >> shift) % DIGIT_VALUES]++] = from[i];
}

static void radix_sort(Keyed *items, size_t count) {
    uint64_t varying_bits = 0;
    for (size_t i = 1; i < count; i++)
        varying_bits |= items[i].key ^ items[0].key;
    Keyed *spare = NEW_ZEROED(Keyed, count);
    Keyed *from = items;
    for (unsigned shift = 0; shift < 64; shift += DIGIT_BITS) {
        if ((varying_bits >> shift) % DIGIT_VALUES == 0)
            continue;
        Keyed *to = from == items ? spare : items;
        distribute(from, to, count, shift);
        from = to;
    }
    if (from != items)
        memcpy(items, from, count * sizeof *items);
    free(spare);
}

void sort_keyed(Keyed *items, size_t count) {
    if (count <= INSERTION_LIMIT)
        insertion_sort(items, count);
    else
        radix_sort(items, count);
}
