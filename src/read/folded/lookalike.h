/* Tells stacks from the lines of logs and tables that happen to end in a number. */
#pragma once

#include "base/slice.h"

/* `stack` is `line` without its counts. One doubtful line proves nothing, but a majority does. */
bool stack_is_doubtful(Slice stack, Slice line);
