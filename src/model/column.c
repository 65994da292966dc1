#include "model/column.h"

/* Clearing a little ahead, and not all that is allocated, leaves unused pages untouched. */
enum { NODES_CLEARED_AT_ONCE = 512 };

void column_extend(Column *column, size_t node_count) {
    if (node_count <= column->node_count)
        return;
    node_count += NODES_CLEARED_AT_ONCE;
    if (node_count > column->capacity)
        column->own = memory_grow(column->own, &column->capacity, node_count, sizeof *column->own);
    memset(column->own + column->node_count, 0,
           (node_count - column->node_count) * sizeof *column->own);
    column->node_count = node_count;
}

void column_clear(Column *column) {
    memset(column->own, 0, column->node_count * sizeof *column->own);
    column->total = column->fixes.count = 0;
}

void column_free(Column *column) {
    free(column->own);
    free(column->fixes.items);
}
