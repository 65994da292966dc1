#include "base/hash.h"

#include "base/memory.h"

enum { FIRST_SLOT_COUNT = 256 };

static void place(HashIndex *index, HashSlot slot) {
    size_t position = slot.hash & index->mask;
    while (index->slots[position].id_plus_one)
        position = (position + 1) & index->mask;
    index->slots[position] = slot;
}

static void grow(HashIndex *index) {
    HashSlot *old = index->slots;
    size_t old_count = old ? index->mask + 1 : 0;
    size_t count = old ? old_count * 2 : FIRST_SLOT_COUNT;
    index->slots = NEW_ZEROED(HashSlot, count);
    index->mask = count - 1;
    for (size_t i = 0; i < old_count; i++)
        if (old[i].id_plus_one)
            place(index, old[i]);
    free(old);
}

void hash_index_add(HashIndex *index, uint64_t hash, uint32_t id) {
    if (!index->slots || index->count * 2 > index->mask)
        grow(index);
    place(index, (HashSlot){(uint32_t)hash, id + 1});
    index->count++;
}

void hash_index_free(HashIndex *index) {
    free(index->slots);
    *index = (HashIndex){0};
}
