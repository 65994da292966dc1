/* Whole amounts that are known only to lie within bounds, as rounded percentages leave them. */
#pragma once

#include "read/prof/row.h"

typedef struct {
    uint64_t low, high; /* empty if low > high */
} Bounds;

/* Every amount out of `total` that GHC would print as this percentage. */
Bounds bounds_of_percent(Tenths printed, uint64_t total);

typedef struct {
    uint64_t amount;
    Bounds bounds;
} Share;

/* The amount nearest to the printed percentage that `bounds` allow. */
Share share_of_percent(Tenths printed, uint64_t total, Bounds bounds);

/* Move the shares by `change` in all, each in proportion to the room that its bounds leave it.
 * They return the part of `change` for which there was no room. */
uint64_t shares_raise(Share *shares, size_t count, uint64_t change);
uint64_t shares_lower(Share *shares, size_t count, uint64_t change);

/* Stops at MAX_COST, which no true amount exceeds, and so cannot overflow. */
static inline uint64_t capped_sum(uint64_t a, uint64_t b) {
    return a + b < MAX_COST ? a + b : MAX_COST;
}

static inline uint64_t smaller(uint64_t a, uint64_t b) {
    return a < b ? a : b;
}

static inline uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}
