/* Joins a GHC report and the .hp file of the same run. The numbers in the labels of +RTS -hc are
 * those of the report's rows, which have whole stacks, modules and source spans. */
#pragma once

#include "base/log.h"
#include "model/profile.h"

typedef struct {
    uint32_t number;
    uint32_t depth; /* 1 for the root */
    FrameId frame;
} NumberedRow;

/* What the join needs of a text report besides its profile, which has no node for a row without
 * cost. All zeros is empty. */
typedef struct {
    ARRAY(NumberedRow) rows; /* in the report's order */
    uint64_t stamp;
} ReportRows;

/* A run's stamp is the sum of these for its date and its command line. The two files order and
 * quote the words differently, which does not change it. */
uint64_t join_stamp_of(Slice text);

static inline bool join_is_heap_file(const Profile *profile) {
    return profile->heaps.count && profile->heaps.items[0].stamp;
}

/* Adds the heap to the report, unless they are of different runs. */
bool join_heap(Profile *report, const ReportRows *rows, const Profile *heap_file, Place place,
               Log *log);
