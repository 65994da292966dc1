/* From files to the subject of an output: read, merge, choose the metric, compare, filter, name. */
#pragma once

#include "cli/options.h"

/* One side's cost in the chosen metric, before the filters. */
typedef struct {
    uint64_t total;
    uint64_t unnamed; /* the part that a `+RTS -p` report gives to no function */
} Whole;

typedef struct {
    Profile profile;
    Names names;
    Metric metric;
    Whole before, after; /* only for a budget */
    bool has_one_folded_side;
} Analysis;

typedef struct {
    const char *const *paths;
    size_t count;
    const char *base_path; /* NULL unless comparing */
} Sources;

/* Free the analysis even if this fails. */
bool analysis_load(Analysis *analysis, const Sources *sources, const Options *options, Log *log);
void analysis_free(Analysis *analysis);

static inline Subject analysis_subject(const Analysis *analysis) {
    return (Subject){&analysis->profile, &analysis->names, analysis->metric};
}
