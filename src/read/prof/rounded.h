/* Rebuilds ticks and bytes from a `+RTS -p` tree, which has only percentages to one decimal.
 * docs/architecture.md gives the method. */
#pragma once

#include "read/prof/row.h"

typedef struct {
    NodeId node;     /* NODE_NONE if it inherits 0.0% of both */
    uint32_t parent; /* an earlier row; the first row, which is the root, has itself */
    uint32_t line;
    Tenths individual[TOTALLED_COSTS], inherited[TOTALLED_COSTS];
} RoundedRow;

typedef ARRAY(RoundedRow) RoundedRows;

/* With fewer counts than this, each printed percentage stands for just one of them. */
enum { ROUNDED_EXACT_BELOW = 1000 };

/* The last row whose figures of this cost no run with this total could have printed, or NULL. */
const RoundedRow *rounded_rows_find_fault(const RoundedRows *rows, RowCost cost, uint64_t total);

/* Gives the rows' nodes their own costs in an empty column, which then sums to `total`. What a
 * damaged report fails to account for goes to frames that say so. Finishes the profile, and returns
 * what rounded_rows_find_fault would. */
const RoundedRow *rounded_rows_rebuild(Profile *profile, Column *column, const RoundedRows *rows,
                                       RowCost cost, uint64_t total);
