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

uint32_t intern(Interner *interner, Slice first, Slice second) {
    uint64_t hash = hash_key(first, second);
    uint32_t id = find(interner, hash, first, second);
    if (id != INTERN_ABSENT)
        return id;
    id = (uint32_t)interner->keys.count;
    InternKey key = {arena_copy(&interner->storage, first), arena_copy(&interner->storage, second)};
    ARRAY_PUSH(interner->keys, key);
    hash_index_add(&interner->index, hash, id);
    return id;
}

void interner_free(Interner *interner) {
    free(interner->keys.items);
    hash_index_free(&interner->index);
    arena_free(&interner->storage);
    *interner = (Interner){0};
}
