/* An index from hashes to the ids of items stored elsewhere. The caller compares the items:
 *
 *     HashProbe probe = hash_probe(&index, hash);
 *     for (uint32_t id; hash_probe_next(&probe, &id);)
 *         if (matches(items[id])) return id;
 *     hash_index_add(&index, hash, new_id);
 */
#pragma once

#include "base/slice.h"

#include <stdint.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

typedef struct {
    uint32_t hash;
    uint32_t id_plus_one; /* 0 marks a free slot */
} HashSlot;

/* All zeros is an empty index. */
typedef struct {
    HashSlot *slots;
    size_t mask, count;
} HashIndex;

typedef struct {
    const HashIndex *index;
    uint32_t hash;
    size_t position;
} HashProbe;

ALWAYS_INLINE uint64_t hash_bytes(Slice text) {
    return XXH3_64bits(text.data, text.size);
}

/* Combines two values, hashes or small numbers, into a hash whose low bits are all usable. */
static inline uint64_t hash_pair(uint64_t first, uint64_t second) {
    const uint64_t golden_ratio = 0x9E3779B97F4A7C15U;
    uint64_t mixed = (first * golden_ratio + second) * golden_ratio;
    return mixed ^ (mixed >> 32);
}

static inline HashProbe hash_probe(const HashIndex *index, uint64_t hash) {
    return (HashProbe){index, (uint32_t)hash, (uint32_t)hash};
}

static inline bool hash_probe_next(HashProbe *probe, uint32_t *id) {
    if (!probe->index->slots)
        return false;
    for (;;) {
        HashSlot slot = probe->index->slots[probe->position++ & probe->index->mask];
        if (!slot.id_plus_one)
            return false;
        if (slot.hash == probe->hash) {
            *id = slot.id_plus_one - 1;
            return true;
        }
    }
}

/* Asks for the memory that a probe will need, which in a large index is not in the cache. A probe
 * for a new item often runs on into the next line of that. */
ALWAYS_INLINE void hash_prefetch(const HashIndex *index, uint64_t hash) {
    enum { LONG_PROBE = 5 };
    if (!index->slots)
        return;
    __builtin_prefetch(&index->slots[(uint32_t)hash & index->mask]);
    __builtin_prefetch(&index->slots[((uint32_t)hash + LONG_PROBE) & index->mask]);
}

void hash_index_add(HashIndex *index, uint64_t hash, uint32_t id);
void hash_index_free(HashIndex *index);
