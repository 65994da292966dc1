/* From files to the subject of an output: read, merge, choose the metric, compare, filter, name. */
#pragma once

#include "cli/options.h"

typedef struct {
    Profile profile;
    Names names;
    Metric metric;
    uint64_t unfiltered_total; /* in that metric */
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
