/* --batch: an output for each input, made on all cores, and an index page. */
#pragma once

#include "cli/options.h"

/* Prints each file's messages itself, in the files' order. */
ExitStatus batch_run(const Options *options, Log *log);
