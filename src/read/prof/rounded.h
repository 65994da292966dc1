/* Rebuilds ticks and bytes from a `+RTS -p` tree, which has only percentages to one decimal.
 * docs/architecture.md gives the method. */
#pragma once

#include "read/prof/row.h"

typedef struct {
    NodeId node;     /* NODE_NONE if it inherits 0.0% of both */
    uint32_t parent; /* an earlier row; the first row, which is the root, has itself */
    uint32_t line;
    Tenths individual[TOTALLED_METRICS], inherited[TOTALLED_METRICS];
} RoundedRow;

typedef ARRAY(RoundedRow) RoundedRows;

/* Whether some run with these totals could have printed these rows. */
bool rounded_rows_add_up(const RoundedRows *rows, const uint64_t totals[TOTALLED_METRICS]);

/* Gives the rows' nodes their own costs, which sum to the totals. */
bool rounded_rows_rebuild(Reader *reader, const RoundedRows *rows,
                          const uint64_t totals[TOTALLED_METRICS]);
