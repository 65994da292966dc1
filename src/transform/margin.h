/* How far a filtered total may be from the truth, which a budget must know. --focus and --ignore go
 * by names, and those can be missing from a stack, or have changed between two runs. */
#pragma once

#include "view/subject.h"

typedef enum { FATE_KEPT, FATE_UNFOCUSED, FATE_IGNORED } Fate;

typedef struct {
    const uint8_t *fates; /* by node: a Fate */
    bool ignores;         /* there is an --ignore */
} Selection;

/* Sets `may_lack` and `may_exceed` of `filtered`, which holds what was kept of the subject's column
 * or, with `is_base`, of its base. */
void margin_measure(Column *filtered, const Subject *subject, bool is_base, Selection selection);
