/* Sends arbitrary bytes through one reader and on to an output, for the fuzzer and for the tests
 * that replay what it found. */
#pragma once

#include "base/slice.h"

/* `format` is a name for --from, or "detect". The size of the input chooses the options and the
 * output, so that changing a byte keeps them. False if the input is refused. Aborts if that comes
 * without a message. */
bool exercise(const char *format, Slice bytes);
