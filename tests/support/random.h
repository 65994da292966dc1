/* Seeded numbers for property tests: a failure can be repeated from its seed. */
#pragma once

#include "base/hash.h"

typedef struct {
    uint64_t seed, drawn;
} Random;

/* From 0 to `bound` - 1. */
static inline uint64_t random_below(Random *random, uint64_t bound) {
    uint64_t position = random->drawn++;
    return XXH3_64bits_withSeed(&position, sizeof position, random->seed) % bound;
}
