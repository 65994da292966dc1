#include "base/hash.h"

#include "base/memory.h"

enum { FIRST_SLOT_COUNT = 256, SMALL_SLOT_COUNT = 1 << 14 };

static void place(HashIndex *index, HashSlot slot) {
    size_t position = slot.hash & index->mask;
    while (index->slots[position].id_plus_one)
        position = (position + 1) & index->mask;
    index->slots[position] = slot;
}

/* Moves the slots in use to the front, and counts them. Half are, so a branch would be a guess. */
static size_t gather(HashSlot *slots, size_t count) {
    size_t used = 0;
    for (size_t i = 0; i < count; i++) {
        HashSlot slot = slots[i];
        slots[used] = slot;
        used += slot.id_plus_one != 0;
    }
    return used;
}

/* Placing the items again is much of the cost of a small index, so that grows faster. */
static void grow(HashIndex *index) {
    HashSlot *old = index->slots;
    size_t old_count = old ? index->mask + 1 : 0;
    size_t count = old ? old_count * (old_count < SMALL_SLOT_COUNT ? 4 : 2) : FIRST_SLOT_COUNT;
    size_t used = gather(old, old_count);
    index->slots = NEW_ZEROED(HashSlot, count);
    index->mask = count - 1;
    for (size_t i = 0; i < used; i++)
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
