/* What the folders beneath one root hold. Each is read once, however many profiles of a batch, on
 * however many threads, search it. */
#pragma once

#include "base/memory.h"
#include "source/root.h"

typedef ARRAY(Slice) SliceList;

/* Paths are from the root and in order, since the order of entries differs between copies. */
typedef struct {
    SliceList folders;  /* without those that are hidden, or hold dependencies and builds */
    SliceList sources;  /* the regular files that are named as source */
    size_t other_count; /* entries that are no sources, which include the folders */
    bool is_cut;        /* there are more of those */
    bool is_package;    /* or a project: it has a file for cabal or stack */
} Contents;

typedef struct Survey Survey;

Survey *survey_new(void);
void survey_free(Survey *survey);

/* Reading stops at `most_others`, which must be the same in every call. The contents last as long
 * as the survey, and are empty if the folder cannot be opened. */
Contents survey_folder(Survey *survey, Root *root, Slice path, size_t most_others);

/* A profile could otherwise have any file in the root quoted, such as one of passwords. */
bool is_named_as_source(Slice path);
