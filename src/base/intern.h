/* Numbers distinct keys 0, 1, 2... in order of first sight. A key is a pair of byte strings;
 * leave the second empty where one is enough. All zeros is an empty table. */
#pragma once

#include "base/arena.h"
#include "base/hash.h"
#include "base/memory.h"

typedef struct {
    Slice first, second;
} InternKey;

typedef struct {
    ARRAY(InternKey) keys; /* by id; copies that the table owns */
    HashIndex index;
    Arena storage;
} Interner;

#define INTERN_ABSENT UINT32_MAX

uint32_t intern_find(const Interner *interner, Slice first, Slice second);

/* The key's id. It equals the previous `keys.count` if the key is new. */
uint32_t intern(Interner *interner, Slice first, Slice second);

enum { INTERN_BATCH = 32 };

/* Interns up to INTERN_BATCH keys in order. Their waits for memory overlap. */
void intern_batch(Interner *interner, const InternKey *keys, size_t count, uint32_t *ids);

void interner_free(Interner *interner);
