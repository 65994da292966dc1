/* What an output is about: a finished profile, its frames' names, and the column to show. */
#pragma once

#include "model/profile.h"
#include "view/names.h"

typedef struct {
    const Profile *profile;
    const Names *names;
    const Column *column;
    const Column *base; /* of the same metric, to compare with; NULL unless comparing */
} Subject;

static inline const Metric *subject_metric(const Subject *subject) {
    return subject->column->metric;
}

static inline uint64_t subject_total(const Subject *subject) {
    return subject->column->total;
}

/* 0 unless comparing. */
static inline uint64_t subject_base_total(const Subject *subject) {
    return subject->base ? subject->base->total : 0;
}

/* The same runs in another metric. Its columns are NULL if the profile lacks that. */
static inline Subject subject_in_metric(const Subject *subject, const char *id) {
    const Profile *profile = subject->profile;
    return (Subject){profile, subject->names, profile_column(profile, id, subject->column->run),
                     subject->base ? profile_column(profile, id, subject->base->run) : NULL};
}

/* On either side of a comparison. */
static inline bool subject_has_cost(const Subject *subject) {
    return subject->column && (subject_total(subject) || subject_base_total(subject));
}

static inline bool subject_is_estimate(const Subject *subject) {
    return subject->column->is_estimate || (subject->base && subject->base->is_estimate);
}

static inline bool subject_shows_notice(const Subject *subject, const Notice *notice) {
    return !notice->metric || notice->metric == subject_metric(subject);
}
