/* Files that people mistake for a profile that can be read. */
#pragma once

#include "base/slice.h"

/* Says what such a file is and what to do instead. NULL for any other. */
const char *foreign_file_advice(Slice head);

/* The same, for a line that gives away a file which was taken for folded stacks. */
const char *foreign_line_advice(Slice line);
