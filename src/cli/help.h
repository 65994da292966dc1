/* The text of --help. */
#pragma once

#include "base/writer.h"

/* A few lines, for someone who ran the program with no input. */
void help_write_usage(Writer *out);

void help_write(Writer *out);
