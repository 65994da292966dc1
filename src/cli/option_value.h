/* Checks one option's argument and stores it. */
#pragma once

#include "cli/option_table.h"

/* False, with an error that names the option and what it takes. */
bool option_store(Options *options, const Option *option, const char *argument, Log *log);

/* Writes "a, b or c". */
void option_write_choices(const Option *option, Writer *out);
