/* Looks for files by the ends of their paths, since a span is relative to its package and that may
 * lie anywhere beneath the root. */
#pragma once

#include "base/intern.h"
#include "source/survey.h"

typedef struct {
    uint64_t wanted; /* the id of the path that it ends in */
    Slice path;      /* from the root; the survey owns it */
} Hit;

typedef struct {
    Hit *items; /* in order of `wanted` */
    size_t count, capacity;
    bool is_partial; /* the search gave up before it had seen every folder */
} Hits;

/* A quick search gives up after a few milliseconds' work, unless it keeps finding files or Haskell
 * packages. The work is counted and not timed, so that one folder always gives the same result. The
 * caller frees the items. */
Hits search_files(Survey *survey, Root *root, const Interner *wanted, bool is_quick);
