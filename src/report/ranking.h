/* The rows of a function table: by own cost or, in a comparison, by its change. */
#pragma once

#include "report/report.h"
#include "report/table.h"
#include "view/functions.h"

/* Own costs and calls, on both sides. */
typedef struct {
    uint64_t cost, base_cost, calls, base_calls;
} OwnFigures;

typedef struct {
    Functions functions;
    FrameList rows;
    size_t shown, omitted; /* the first rows, and the rest */
    OwnFigures of_omitted;
} Ranking;

/* For programs: every function unless the report asks for fewer. */
Ranking ranking_complete(const Report *report);

/* For people: `usual` rows unless the report asks otherwise, and only those with a cost or a
 * change. Fills `table` with a row for each, and one more if any are omitted. */
Ranking ranking_tabulate(const Report *report, size_t usual, Table *table);

/* The sums over so many rows. Those that the subject lacks are 0. */
OwnFigures ranking_own_figures(const Ranking *ranking, size_t first_row, size_t count);

void ranking_free(Ranking *ranking);
