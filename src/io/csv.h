/* Fields of CSV. */
#pragma once

#include "base/writer.h"

/* In quotes, and after an apostrophe if a spreadsheet would take it for a formula. */
void csv_write_text(Writer *out, Slice text);
