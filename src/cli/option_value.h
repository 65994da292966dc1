/* Checks one option's argument and stores it. */
#pragma once

#include "cli/option_table.h"

/* False, with an error that names the option and what it takes. */
bool option_store(Options *options, const Option *option, const char *argument, Log *log);

/* Its help, followed by its choices if it has any. */
void option_write_description(const Option *option, Writer *out);
