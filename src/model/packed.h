/* A column in about four bytes for each stack that has cost. A trend keeps every run so, exactly,
 * and unpacks the one or two that it looks at. */
#pragma once

#include "base/varint.h"
#include "model/column.h"

typedef struct {
    Column head;       /* all but `own`, which is NULL */
    ARRAY(char) bytes; /* for each cost, its node's distance from the one before, and itself */
    size_t count;      /* of costs. They are in no order, and a node may have several */
    NodeId last;
} PackedColumn;

/* The caller sees to it that the total fits. */
static inline void packed_add(PackedColumn *packed, NodeId node, uint64_t cost) {
    ARRAY_RESERVE(packed->bytes, packed->bytes.count + (size_t)2 * VARINT_MOST_BYTES);
    char *at = packed->bytes.items + packed->bytes.count;
    size_t size = varint_put(at, node >= packed->last ? (uint64_t)(node - packed->last) << 1
                                                      : (uint64_t)(packed->last - node) << 1 | 1);
    packed->bytes.count += size + varint_put(at + size, cost);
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

/* Sets `node` and `cost`, or is false at the end. */
static inline bool unpacker_next(Unpacker *unpacker) {
    if (unpacker->offset == unpacker->packed->bytes.count)
        return false;
    const char *at = unpacker->packed->bytes.items + unpacker->offset;
    uint64_t distance = varint_take(&at);
    unpacker->node += distance & 1 ? -(NodeId)(distance >> 1) : (NodeId)(distance >> 1);
    unpacker->cost = varint_take(&at);
    unpacker->offset = (size_t)(at - unpacker->packed->bytes.items);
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
