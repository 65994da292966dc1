/* One line of either table in a GHC text report, in every layout since GHC 6. */
#pragma once

#include "model/frame.h"
#include "read/prof/report.h"

/* What a table's header line tells. Positions count code points, as GHC's padding does. */
typedef struct {
    bool is_tree;    /* otherwise it is the summary */
    bool has_source; /* from GHC 8.0.2 */
    bool has_counts; /* ticks and bytes, from -P or -pa */
    size_t module_start, source_start, id_end, entries_end, ticks_end, width;
} ProfColumns;

/* A printed percentage in tenths of a point. */
typedef uint16_t Tenths;

typedef struct {
    size_t indent;
    Slice names; /* label, module and source, still joined by their padding */
    Tenths individual[TOTALLED_COSTS], inherited[TOTALLED_COSTS];
    uint64_t costs[ROW_COSTS]; /* own; ticks and bytes only if the table has them */
} ProfRow;

/* False if the line is no table's header. */
bool prof_columns_parse(Slice line, ProfColumns *columns);

/* These return NULL, or what is wrong with the line. */
const char *prof_tree_row_parse(Slice line, const ProfColumns *columns, ProfRow *row);
const char *prof_summary_row_parse(Slice line, const ProfColumns *columns, ProfRow *row);

/* prof_tree_row_parse without its short cut, which tests hold it equal to. */
const char *prof_tree_row_parse_plainly(Slice line, const ProfColumns *columns, ProfRow *row);

/* Its `no.`, or 0. The row must still point into its line, which ends in other columns. */
uint32_t prof_row_number(const ProfRow *row);

/* False if the row's names are not those of a cost centre. */
bool prof_row_frame(const ProfRow *row, const ProfColumns *columns, Frame *frame);

/* Whether the line ends as a tree's row does, for when there are no columns to go by. */
bool prof_resembles_tree_row(Slice line);
