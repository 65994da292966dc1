/* Sends arbitrary bytes through one reader and on to an output, for the fuzzer and for the tests
 * that replay what it found. */
#pragma once

#include "base/slice.h"

/* `format` is a name for --from, or "detect". The size of the input chooses the options and the
 * output, so that changing a byte keeps them. Aborts if a failure comes without a message. */
void exercise(const char *format, Slice bytes);
