#include "report/table.h"

#include "base/utf8.h"

void table_add_column(Table *table, const char *title) {
    table->widths[table->column_count] = strlen(title);
    table->titles[table->column_count++] = title;
}

void table_free(Table *table) {
    free(table->cells.items);
    writer_free(&table->text);
    *table = (Table){0};
}

void table_add(Table *table, Numeral figure, Ink ink) {
    size_t width = 0;
    for (size_t i = 0; i < figure.size; i++)
        width += !utf8_is_continuation(figure.text[i]);
    size_t *widest = &table->widths[table->cells.count % table->column_count];
    if (*widest < width)
        *widest = width;
    ARRAY_PUSH(table->cells, (Cell){figure.size, (uint8_t)width, (uint8_t)ink});
    write_numeral(&table->text, figure);
}

void table_add_blank(Table *table) {
    table_add(table, (Numeral){0}, INK_PLAIN);
}

static Ink ink_of_share(uint64_t part, uint64_t whole) {
    if (!part)
        return INK_FAINT;
    if (part > whole / 5)
        return INK_HOT;
    return part > whole / 20 ? INK_WARM : INK_PLAIN;
}

void table_add_share(Table *table, uint64_t part, uint64_t whole) {
    table_add(table, number_percent(part, whole, 1), ink_of_share(part, whole));
}

/* A bare 0 reads better than "0 ns" among milliseconds. */
void table_add_cost(Table *table, const Column *column, uint64_t cost) {
    if (cost)
        table_add(table, figure_of_cost(column, cost), INK_PLAIN);
    else
        table_add_count(table, 0);
}

void table_add_count(Table *table, uint64_t count) {
    table_add(table, number_grouped(count, 0), count ? INK_PLAIN : INK_FAINT);
}

void table_add_change_columns(Table *table, const char *before, const char *after) {
    table_add_column(table, before);
    table_add_column(table, after);
    table_add_column(table, "Change");
    table_add_column(table, "%");
}

void table_add_change(Table *table, const Subject *subject, uint64_t before, uint64_t after) {
    table_add_cost(table, subject->base, before);
    table_add_cost(table, subject->column, after);
    table_add_difference(table, subject, before, after);
}

void table_add_difference(Table *table, const Subject *subject, uint64_t before, uint64_t after) {
    if (before == after) {
        table_add_count(table, 0);
        table_add_blank(table);
        return;
    }
    Ink ink = after > before ? INK_HOT : INK_GOOD;
    table_add(table, figure_of_change(subject, before, after), ink);
    table_add(table, figure_relative_change(before, after), ink);
}

Slice table_take(Table *table, Cell *cell) {
    *cell = table->cells.items[table->next_cell++];
    Slice text = {table->text.data + table->next_byte, cell->size};
    table->next_byte += cell->size;
    return text;
}
