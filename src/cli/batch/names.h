/* What a batch's outputs are called. A stem is an output's file name without its extension. */
#pragma once

#include "cli/files/guard.h"

/* Set the first three fields, and leave the rest zero. */
typedef struct {
    const Options *options;
    const Guard *guard;
    Arena *storage;             /* for paths */
    Interner stems;             /* of every profile that is expected, before any number is added */
    Interner taken_names;       /* in lower case, since some file systems ignore case */
    ARRAY(size_t) last_numbers; /* by taken name: the latest number that was added to it */
} BatchNames;

/* Notes a profile, by a BatchItem's name, for batch_names_is_output. */
void batch_names_expect(BatchNames *names, const char *name);

/* Whether an earlier run left this file: folded stacks, which are the one output that a search for
 * profiles finds, just where this batch would put those of an expected profile. */
bool batch_names_is_output(const BatchNames *names, const char *path);

/* The path of app.prof.svg or, if that is taken or guarded, of app.prof-2.svg and so on. */
const char *batch_names_choose(BatchNames *names, const char *name);

void batch_names_free(BatchNames *names);
