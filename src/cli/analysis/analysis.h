/* From files to the subject of an output: read, merge, choose the metric, compare, filter, name. */
#pragma once

#include "cli/options.h"

typedef struct {
    const char *metric_id;
    uint64_t total;
} MetricTotal;

typedef struct {
    Profile profile;
    Names names;
    Project *project;      /* NULL unless the output depends on whose code is whose */
    const char *metric_id; /* of the one shown; owned by `storage` */
    RunId run, base_run;   /* the base is RUN_NONE unless comparing */
    bool judges_first;     /* a budget's base is the first run, though that is not shown */
    bool has_gaps;         /* some runs of a trend could not be read */
    /* Why the metric is only a guess at the one that the user means, or NULL. */
    const char *metric_doubt;
    ARRAY(MetricTotal) unfiltered_totals; /* of the shown run */
    Arena storage;
} Analysis;

typedef struct {
    const char *const *paths;
    size_t count;
    const char *base_path; /* NULL unless comparing */
} Sources;

/* Free the analysis even if this fails. */
bool analysis_load(Analysis *analysis, const Sources *sources, const Options *options, Log *log);
void analysis_free(Analysis *analysis);

/* What the shown run had of a metric before the filters. */
uint64_t analysis_unfiltered_total(const Analysis *analysis, const Metric *metric);

/* Only for an analysis that was loaded. */
static inline Subject analysis_subject(const Analysis *analysis) {
    const Profile *profile = &analysis->profile;
    return (Subject){profile, &analysis->names,
                     profile_column(profile, analysis->metric_id, analysis->run),
                     profile_column(profile, analysis->metric_id, analysis->base_run)};
}

/* What a budget judges. */
static inline Subject analysis_comparison(const Analysis *analysis) {
    Subject subject = analysis_subject(analysis);
    if (analysis->judges_first)
        subject.base = profile_column(&analysis->profile, analysis->metric_id, 0);
    return subject;
}
