/* One run that makes one output. */
#pragma once

#include "cli/options.h"

ExitStatus job_run(const Options *options, Log *log);
