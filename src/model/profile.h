/* The one model that every reader fills and every output reads. */
#pragma once

#include "model/timeline.h"

/* A `+RTS -p` report lists some functions' own costs more truly than its tree's rows add up to.
 * Per-function sums add these amounts, which total 0 in each column. */
typedef struct {
    FrameId frame;
    Column column;
    int64_t amount;
} OwnFix;

typedef struct {
    Frames frames;
    Trie trie;
    Timeline timeline;
    Measure measures[METRIC_COUNT];
    ARRAY(OwnFix) own_fixes;
    bool is_comparison; /* every metric also has its base column */
    bool omits_runtime; /* the recording leaves out GC and the like, as `+RTS -P` does */

    Slice program;        /* for headings; never its arguments, which can hold secrets */
    ARRAY(Slice) notices; /* sentences that every output with room for them must show */
    const char *loss;     /* the first notice that some cost may be missing, or NULL */
    const char *advice[METRIC_COUNT]; /* how to record a metric that is missing; may be NULL */
    Arena storage;                    /* for all the text above */
} Profile;

Profile profile_new(void);
void profile_free(Profile *profile);

/* Starts to store a metric. `measure.unit` is copied. */
void profile_add_metric(Profile *profile, Metric metric, Measure measure);

/* Turns the profile into a comparison, with all base costs 0. */
void profile_add_base(Profile *profile);

/* Whether the metric has any cost, on either side of a comparison. */
bool profile_has_cost(const Profile *profile, Metric metric);

/* Gives a metric's counts more decimals. False, with nothing changed, if they would overflow. */
bool profile_set_decimals(Profile *profile, Metric metric, unsigned decimals);

/* Adds a notice, unless the profile has it already. */
__attribute__((format(printf, 2, 3))) void profile_notice(Profile *profile, const char *format,
                                                          ...);

/* The same for a notice that some of the run's cost may be missing, which no budget can pass. */
__attribute__((format(printf, 2, 3))) void profile_notice_loss(Profile *profile, const char *format,
                                                               ...);
