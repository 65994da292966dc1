/* Which files an output must not replace: this run's inputs, and any other recording. */
#pragma once

#include "cli/files/file_set.h"
#include "cli/options.h"

typedef struct {
    FileSet inputs;
} Guard;

/* Starts with the files that options name, such as --diff's, and none of the operands. */
Guard guard_new(const Options *options);
void guard_free(Guard *guard);

/* "-" is standard input. NULL, and a path that leads nowhere, are passed over. */
void guard_add_input(Guard *guard, const char *path);
bool guard_has_input(const Guard *guard, const char *path);

/* NULL if `output` may be written to `path`. Else what is there: "an input" or "a recording". */
const char *guard_objection(const Guard *guard, const char *path, const struct Output *output);

/* The same for a batch's index, which also spares whatever is not an earlier index. */
const char *guard_objection_to_index(const Guard *guard, const char *path);
