/* Memory and files that last for one test. Criterion runs each test in a process of its own. */
#pragma once

#include "base/slice.h"

/* Text that needs no freeing. */
__attribute__((format(printf, 1, 2))) const char *format_text(const char *format, ...);
const char *copy_text(Slice text);

/* The test's own empty folder, which is also made the current one. It is removed at exit. */
const char *scratch_folder(void);

/* These write a file there, and return its name. */
const char *write_file(const char *name, const char *text);
const char *write_bytes(const char *name, Slice bytes);

/* The bytes are followed by a NUL. A relative path is in the scratch folder. */
Slice read_file(const char *path);

/* The path of a file in samples/. */
const char *sample(const char *name);
