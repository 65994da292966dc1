/* The lines of a GHC text report that come before its tree. */
#pragma once

#include "read/prof/row.h"

typedef struct {
    FrameId frame;
    Tenths individual[TOTALLED_COSTS];
} SummaryRow;

typedef ARRAY(SummaryRow) SummaryRows;

typedef struct {
    uint64_t totals[TOTALLED_COSTS];
    SummaryRows summary; /* kept only where the tree has no exact counts */
    ProfColumns columns; /* the tree's */
} ProfHeader;

#define PROF_TITLE "Time and Allocation Profiling Report"
#define PROF_TAB_ADVICE "tabs, which `expand` turns back into spaces"

/* Reads up to and including the tree's header line. The caller frees `summary.items`. */
bool prof_header_read(Reader *reader, ProfHeader *header);
