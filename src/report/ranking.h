/* The rows of a function table: by own cost or, in a comparison, by its change. */
#pragma once

#include "report/report.h"
#include "report/table.h"
#include "view/functions.h"

typedef struct {
    Functions functions;
    FrameList rows;
    size_t shown, omitted;              /* the first rows, and the rest */
    uint64_t omitted_own[COLUMN_COUNT]; /* the rest's own costs */
} Ranking;

/* For programs: every function unless the report asks for fewer. */
Ranking ranking_complete(const Report *report);

/* For people: `usual` rows unless the report asks otherwise, and only those with a cost or a
 * change. Fills `table` with a row for each, and one more if any are omitted. */
Ranking ranking_tabulate(const Report *report, size_t usual, Table *table);

void ranking_free(Ranking *ranking);
