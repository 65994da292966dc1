/* --fail-above: whether a comparison's total grew by more than is allowed. */
#pragma once

#include "cli/analysis.h"

/* Call it before writing the output. `path` names the later profile in messages.
 *   STATUS_DONE         there is no budget, or it is kept
 *   STATUS_OVER_BUDGET  warnings give the growth and who caused it; still write the output
 *   STATUS_FAILED       the budget cannot be judged, and the log's error says why */
ExitStatus budget_judge(const Analysis *analysis, const Options *options, const char *path,
                        Log *log);
