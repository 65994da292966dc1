/* The one model that every reader fills and every output reads. */
#pragma once

#include "model/heap.h"
#include "model/packed.h"
#include "model/track.h"

/* A sentence that every output with room for it must show. */
typedef struct {
    Slice text;
    const Metric *metric; /* the only one that it is true of, or NULL */
    bool is_finding;      /* it says what the profile shows, so a heading leads with it */
} Notice;

/* How to record a metric that is asked for and missing. A list of them ends with one for all other
 * metrics, whose `metric` is NULL and whose `text` may be. */
typedef struct {
    const char *metric, *text;
} Advice;

/* Metrics and columns stay where they are until the profile is freed. */
typedef struct {
    Frames frames;
    Trie trie;
    ARRAY(Metric *) metrics;
    ARRAY(Slice) runs; /* their names, oldest first; there is at least one */
    ARRAY(Column *) columns;
    ARRAY(PackedColumn) history; /* a trend's: each metric of each run, in no order */
    ARRAY(Track) tracks;
    ARRAY(Heap) heaps;     /* what METRIC_LIVE is made from: one for each file that was merged */
    ARRAY(Marker) markers; /* in order of time */
    Readings heap_sizes;   /* the same: the bytes that the runtime holds, live or not */
    const char *clock;     /* a literal that says what the times are, or NULL for elapsed time */

    Slice program; /* for headings; never its arguments, which can hold secrets */
    ARRAY(Notice) notices;
    const char *loss;     /* the first notice that some cost may be missing, or NULL */
    const Advice *advice; /* may be NULL */
    Arena storage;        /* for all the text above */
} Profile;

/* It has one run, without a name. */
Profile profile_new(void);
void profile_free(Profile *profile);

/* The metric with this id, or NULL. */
Metric *profile_metric(const Profile *profile, const char *id);

/* The metric that a user means by this name, or NULL. */
Metric *profile_metric_named(const Profile *profile, const char *name);

/* Its one metric if it is folded stacks, or else NULL. */
Metric *profile_unnamed_metric(const Profile *profile);

/* Finds the metric with this one's id, or copies it with its text. */
Metric *profile_add_metric(Profile *profile, const Metric *original);

/* NULL if there is none. */
Column *profile_column(const Profile *profile, const char *metric_id, RunId run);

/* Finds the column or makes it, with its metric. */
Column *profile_add_column(Profile *profile, const Metric *metric, RunId run);

static inline const char *profile_clock(const Profile *profile) {
    return profile->clock ? profile->clock : "elapsed time";
}

/* Moves every column into the history. */
void profile_pack_columns(Profile *profile);

/* Adds a column for each metric that the history has of the run. */
void profile_unpack_run(Profile *profile, RunId run);

void profile_drop_columns(Profile *profile);

/* Removes the metric with its columns, history, tracks, heaps and notices. */
void profile_remove_metric(Profile *profile, Metric *metric);

/* Makes every column reach every node. Whoever adds nodes calls it before any column is read. */
void profile_finish(Profile *profile);

/* These add a notice, unless the profile has it already. */
void profile_add_notice(Profile *profile, Notice notice); /* its text is in `storage` */

/* For all metrics. */
#define profile_notice(profile, ...) profile_notice_about((profile), NULL, __VA_ARGS__)
__attribute__((format(printf, 3, 4))) void
profile_notice_about(Profile *profile, const Metric *metric, const char *format, ...);

__attribute__((format(printf, 3, 4))) void profile_finding(Profile *profile, const Metric *metric,
                                                           const char *format, ...);

/* A finding is true of one run, and not of a sum or a comparison. */
void profile_drop_findings(Profile *profile);

/* That some of the run's cost may be missing, which no budget can pass. */
__attribute__((format(printf, 2, 3))) void profile_notice_loss(Profile *profile, const char *format,
                                                               ...);
