/* What became of one budget. It is valid while its subject is. */
#pragma once

#include "view/subject.h"

typedef struct {
    double limit;    /* the growth allowed, in percent */
    Subject subject; /* the earlier and the later run, in the budget's metric */
    bool is_over;
    /* The function whose own cost grew most, with that cost; FRAME_NONE if none grew. */
    FrameId grew_most;
    uint64_t own_before, own_after;
} Verdict;

typedef ARRAY(Verdict) Verdicts;
