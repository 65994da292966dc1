/* A trend in Markdown: a row for each run, with its step and the function behind that. */
#pragma once

#include "base/writer.h"
#include "report/captions.h"

void run_table_write(Writer *out, const Subject *trend, const Captions *captions);
