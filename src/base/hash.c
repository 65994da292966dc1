#include "base/hash.h"

#include "base/memory.h"

enum { FIRST_SLOT_COUNT = 256, SMALL_SLOT_COUNT = 1 << 14 };

static void place(HashIndex *index, HashSlot slot) {
    size_t position = slot.hash & index->mask;
    while (index->slots[position].id_plus_one)
        position = (position + 1) & index->mask;
    index->slots[position] = slot;
}

/* Moves the slots in use to the front, with no branch: half are in use, so it would be a guess. */
static void gather(HashSlot *slots, size_t count) {
    for (size_t from = 0, to = 0; from < count; from++) {
        HashSlot slot = slots[from];
        slots[to] = slot;
        to += slot.id_plus_one != 0;
    }
}

/* Placing the items again is much of the cost of a small index, so that grows faster. */
static void grow(HashIndex *index) {
    HashSlot *old = index->slots;
    size_t old_count = old ? index->mask + 1 : 0;
    size_t count = old ? old_count * (old_count < SMALL_SLOT_COUNT ? 4 : 2) : FIRST_SLOT_COUNT;
    gather(old, old_count);
    index->slots = NEW_ZEROED(HashSlot, count);
    index->mask = count - 1;
    for (size_t i = 0; i < index->count; i++)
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
