#include "model/packed.h"

static void copy_fixes(Column *into, const Column *from) {
    for (size_t i = 0; i < from->fixes.count; i++)
        ARRAY_PUSH(into->fixes, from->fixes.items[i]);
}

PackedColumn packed_like(const Column *column) {
    PackedColumn packed = {.head = *column};
    packed.head.own = NULL;
    packed.head.node_count = packed.head.capacity = packed.head.total = 0;
    memset(&packed.head.fixes, 0, sizeof packed.head.fixes);
    return packed;
}

void packed_finish(PackedColumn *packed) {
    packed->bytes.capacity = packed->bytes.count + VARINT_MOST_BYTES;
    packed->bytes.items = memory_resize(packed->bytes.items, packed->bytes.capacity, 1);
}

PackedColumn packed_of(const Column *column) {
    PackedColumn packed = packed_like(column);
    for (NodeId node = 0; node < column->node_count; node++)
        if (column->own[node])
            packed_add(&packed, node, column->own[node]);
    copy_fixes(&packed.head, column);
    return packed;
}

Column packed_unpack(const PackedColumn *packed, size_t node_count) {
    Column column = packed_like(&packed->head).head;
    column_extend(&column, node_count);
    for (Unpacker next = {packed}; unpacker_next(&next);)
        column.own[next.node] += next.cost;
    column.total = packed->head.total;
    copy_fixes(&column, &packed->head);
    return column;
}

void packed_free(PackedColumn *packed) {
    column_free(&packed->head);
    free(packed->bytes.items);
}
