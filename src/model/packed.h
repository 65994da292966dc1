/* A column in about four bytes for each stack that has cost. A trend keeps every run so, exactly,
 * and unpacks the one or two that it looks at. */
#pragma once

#include "model/column.h"

typedef struct {
    Column head; /* all but `own`, which is NULL */
    ARRAY(uint8_t) bytes;
    size_t count; /* of costs. They are in no order, and a node may have several */
    NodeId last;
} PackedColumn;

/* Numbers take seven bits a byte, and a node is stored as its distance from the one before. */
static inline void packed_put(PackedColumn *packed, uint64_t number) {
    for (; number >= 0x80; number >>= 7)
        packed->bytes.items[packed->bytes.count++] = (uint8_t)(number | 0x80);
    packed->bytes.items[packed->bytes.count++] = (uint8_t)number;
}

/* The caller sees to it that the total fits. */
static inline void packed_add(PackedColumn *packed, NodeId node, uint64_t cost) {
    enum { MOST_BYTES = 15 };
    ARRAY_RESERVE(packed->bytes, packed->bytes.count + MOST_BYTES);
    packed_put(packed, node >= packed->last ? (uint64_t)(node - packed->last) << 1
                                            : (uint64_t)(packed->last - node) << 1 | 1);
    packed_put(packed, cost);
    packed->last = node;
    packed->head.total += cost;
    packed->count++;
}

/* Start with `(Unpacker){packed}`. */
typedef struct {
    const PackedColumn *packed;
    size_t offset;
    NodeId node;
    uint64_t cost;
} Unpacker;

static inline uint64_t unpacker_take(Unpacker *unpacker) {
    uint64_t number = 0;
    for (unsigned shift = 0;; shift += 7) {
        uint8_t byte = unpacker->packed->bytes.items[unpacker->offset++];
        number |= (uint64_t)(byte & 0x7f) << shift;
        if (byte < 0x80)
            return number;
    }
}

/* Sets `node` and `cost`, or is false at the end. */
static inline bool unpacker_next(Unpacker *unpacker) {
    if (unpacker->offset == unpacker->packed->bytes.count)
        return false;
    uint64_t distance = unpacker_take(unpacker);
    unpacker->node += distance & 1 ? -(NodeId)(distance >> 1) : (NodeId)(distance >> 1);
    unpacker->cost = unpacker_take(unpacker);
    return true;
}

/* One with the column's metric, run and qualities, but no costs or fixes. */
PackedColumn packed_like(const Column *column);

/* Gives back the room that was kept for more costs. */
void packed_finish(PackedColumn *packed);

PackedColumn packed_of(const Column *column);

/* A new column that reaches so many nodes. */
Column packed_unpack(const PackedColumn *packed, size_t node_count);

void packed_free(PackedColumn *packed);
