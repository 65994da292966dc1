/* What an output is about: a finished profile, its frames' names, and the metric to show. */
#pragma once

#include "model/profile.h"
#include "view/names.h"

typedef struct {
    const Profile *profile;
    const Names *names;
    Metric metric;
} Subject;

static inline const Measure *subject_measure(const Subject *subject) {
    return &subject->profile->measures[subject->metric];
}

static inline uint64_t subject_total(const Subject *subject) {
    return subject->profile->trie.sum[subject->metric];
}

/* 0 unless the profile is a comparison. */
static inline uint64_t subject_base_total(const Subject *subject) {
    return subject->profile->trie.sum[base_column(subject->metric)];
}
