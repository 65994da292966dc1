/* --fail-above: whether a metric's total grew by more than is allowed. */
#pragma once

#include "cli/analysis/analysis.h"
#include "view/verdict.h"

/* Refuses a --fail-above that is neither PERCENT nor METRIC=PERCENT. */
bool budget_check_options(const Options *options, Log *log);

/* Call it before writing the output. `path` names the later profile in messages. `verdicts` gains
 * one for each budget that could be judged, in the order given; the caller frees its items.
 *   STATUS_DONE         there is no budget, or all are kept
 *   STATUS_OVER_BUDGET  warnings give the growth and who caused it; still write the output
 *   STATUS_FAILED       some budget cannot be judged, and the log's error says why */
ExitStatus budget_judge(Verdicts *verdicts, const Analysis *analysis, const Options *options,
                        const char *path, Log *log);
