/* Writes .hp files as GHC does. */
#pragma once

/* Each census is its lines, and NULL ends them. They are 0.1 s apart. The program has a secret
 * argument, hunter2. Returns `name`. */
const char *heap_file(const char *name, const char *rts_flags, const char *const *censuses);
