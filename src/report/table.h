/* The figures of a table. Add every row's cells, then write the rows in order, each followed by
 * its name: names come last so that a long one cannot push the figures out of line. */
#pragma once

#include "base/memory.h"
#include "base/writer.h"
#include "view/figures.h"

typedef enum { INK_PLAIN, INK_FAINT, INK_BOLD, INK_WARM, INK_HOT, INK_GOOD } Ink;

enum { TABLE_MOST_COLUMNS = 8 };

typedef struct {
    uint8_t size, width;
    uint8_t ink;
} Cell;

/* All zeros is an empty table. */
typedef struct {
    const char *titles[TABLE_MOST_COLUMNS];
    size_t widths[TABLE_MOST_COLUMNS];
    size_t column_count;
    ARRAY(Cell) cells;
    Writer text;                 /* of all the cells, end to end */
    size_t next_cell, next_byte; /* to be written */
} Table;

void table_add_column(Table *table, const char *title);
void table_free(Table *table);

/* Cells fill the rows from left to right. */
void table_add(Table *table, Numeral figure, Ink ink);
void table_add_blank(Table *table);

/* A percentage, inked by its size. */
void table_add_share(Table *table, uint64_t part, uint64_t whole);

/* A cost in human units, and a count in full. Both are faint if 0. */
void table_add_cost(Table *table, const Column *column, uint64_t cost);
void table_add_count(Table *table, uint64_t count);

/* Four columns for a comparison: before, after, and the change as an amount and a percentage. */
void table_add_change_columns(Table *table, const char *before, const char *after);
void table_add_change(Table *table, const Subject *subject, uint64_t before, uint64_t after);

/* The last two of those alone. */
void table_add_difference(Table *table, const Subject *subject, uint64_t before, uint64_t after);

/* The next cell that is still to be written. Its text is valid while the table is. */
Slice table_take(Table *table, Cell *cell);
