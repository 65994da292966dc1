/* Which files a batch reads, what each is compared with, and what its output is called. */
#pragma once

#include "cli/options.h"

typedef struct {
    const char *path;
    const char *name;            /* the end of the path that tells it from others */
    bool is_named;               /* by the user, and not found in a folder */
    const char *base_path;       /* NULL unless comparing */
    const char *output_path;     /* in the batch's folder, unique, and no input or recording */
    const char *missing_partner; /* what it would be compared with if that existed, or NULL */
    bool has_vanished;           /* the path is in the base folder, and there is to be no output */
} BatchItem;

/* All zeros is an empty plan. */
typedef struct {
    ARRAY(BatchItem) items; /* in the order given, with a folder's files in name order */
    const char *index_path;
    Arena storage;
} BatchPlan;

/* Also makes the batch's folder. Free the plan whatever the status. */
ExitStatus batch_plan_make(BatchPlan *plan, const Options *options, Log *log);
void batch_plan_free(BatchPlan *plan);
