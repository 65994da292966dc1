/* Reads a trend's runs on all cores, and pairs them one after another into one profile. */
#pragma once

#include "cli/analysis/likeness.h"
#include "cli/analysis/run_files.h"

typedef struct {
    Log log;     /* it has an error if the run is a gap */
    size_t kind; /* in History.kinds, if it could be read */
    bool is_partial;
} RunRecord;

/* Start with the first four, and `likeness_new`. */
typedef struct {
    const RunFiles *runs;
    const Options *options;
    RunId wanted; /* the run to show */
    Likeness likeness;

    Profile profile;    /* with a history, and no columns */
    RunId shown;        /* the wanted run, or the nearest that could be read, or RUN_NONE */
    RunRecord *records; /* by run */
    /* Runs that have cost in the same metrics are of one kind. Each is a profile with those totals
     * and no stacks, which is enough to choose a metric by. */
    ARRAY(Profile) kinds;
} History;

/* Starts anew, but for what the likeness has learnt. If that is stale afterwards, read again. */
void history_read(History *history);
void history_free(History *history);
