/* The way from input files to one output: load, judge the budget, write. */
#pragma once

#include "cli/analysis/analysis.h"
#include "render/index_card.h"

typedef struct {
    Sources sources;
    const char *output_path;  /* NULL is standard output */
    IndexEntry *entry;        /* unless NULL, gets the output's card for a batch's index */
    const char *missing_base; /* for that card, or NULL */
} Job;

/* The output is written unless the status is STATUS_FAILED. Prints nothing else. */
ExitStatus job_perform(const Job *job, const Options *options, Log *log);

/* The one job that a command without --batch asks for. */
ExitStatus job_run(const Options *options, Log *log);
