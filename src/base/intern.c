#include "base/intern.h"

static inline uint64_t hash_key(Slice first, Slice second) {
    uint64_t hash = hash_bytes(first);
    return second.size ? hash_pair(hash, hash_bytes(second)) : hash;
}

static inline uint32_t find(const Interner *interner, uint64_t hash, Slice first, Slice second) {
    HashProbe probe = hash_probe(&interner->index, hash);
    for (uint32_t id; hash_probe_next(&probe, &id);) {
        const InternKey *key = &interner->keys.items[id];
        if (slice_equals(key->first, first) && slice_equals(key->second, second))
            return id;
    }
    return INTERN_ABSENT;
}

uint32_t intern_find(const Interner *interner, Slice first, Slice second) {
    return find(interner, hash_key(first, second), first, second);
}

static uint32_t add(Interner *interner, uint64_t hash, Slice first, Slice second) {
    uint32_t id = (uint32_t)interner->keys.count;
    InternKey key = {arena_copy(&interner->storage, first), arena_copy(&interner->storage, second)};
    ARRAY_PUSH(interner->keys, key);
    hash_index_add(&interner->index, hash, id);
    return id;
}

static inline uint32_t find_or_add(Interner *interner, uint64_t hash, Slice first, Slice second) {
    uint32_t id = find(interner, hash, first, second);
    return id == INTERN_ABSENT ? add(interner, hash, first, second) : id;
}

uint32_t intern(Interner *interner, Slice first, Slice second) {
    return find_or_add(interner, hash_key(first, second), first, second);
}

void intern_batch(Interner *interner, const InternKey *keys, size_t count, uint32_t *ids) {
    uint64_t hashes[INTERN_BATCH];
    for (size_t i = 0; i < count; i++) {
        hashes[i] = hash_key(keys[i].first, keys[i].second);
        hash_prefetch(&interner->index, hashes[i]);
    }
    for (size_t i = 0; i < count; i++)
        ids[i] = find_or_add(interner, hashes[i], keys[i].first, keys[i].second);
}

void interner_free(Interner *interner) {
    free(interner->keys.items);
    hash_index_free(&interner->index);
    arena_free(&interner->storage);
    *interner = (Interner){0};
}
