/* The text outputs and exports. Each is defined in a file of its own. */
#pragma once

#include "base/writer.h"
#include "model/subject.h"

typedef struct {
    const Subject *subject;
    bool reverse;     /* start from the leaves */
    bool annotations; /* in folded names */
} Report;

void report_folded(const Report *report, Writer *out);
