/* Puts GHC's passes under their modules. A pass is reported when it ends, and its figures include
 * the passes that ran inside it, which must count once. */
#pragma once

#include "read/reader.h"
#include "read/timings/modules.h"

typedef struct {
    Column *time, *alloc;
    Modules modules;
    uint32_t in_typechecker; /* the compilation, or INTERN_ABSENT */
    bool runs_splice;        /* Template Haskell has started there */
    uint64_t count, assembler_runs, busy_assembler_runs;
} Passes;

Passes passes_new(Profile *profile);
bool passes_add(Passes *passes, Reader *reader, const PassLine *line);

/* It stands where a function's module would, so colours and --group-by module go by it. */
Slice pass_stage(Slice pass);

/* Whether other threads seem to have worked during the passes, as under `ghc -j`. */
bool passes_overlap(const Passes *passes);

/* Names the modules, finishes the profile, and gives each metric a finding that names its costliest
 * module. Nothing can be added afterwards. */
void passes_finish(const Passes *passes, Profile *profile);

void passes_free(Passes *passes);
