/* A trend's history, run by run. */
#pragma once

#include "view/subject.h"

/* From one run to the next that has the metric. */
typedef struct {
    const PackedColumn *before; /* NULL for the first */
    const PackedColumn *after;
} RunStep;

typedef ARRAY(RunStep) RunSteps;

/* One for each run that has the metric, oldest first. The caller frees `items`. */
RunSteps run_steps_of(const Profile *profile, const Metric *metric);

/* The two runs of a step as a comparison, in all their metrics. It must stay where it is opened. */
typedef struct {
    Profile profile; /* borrows all but its columns */
    Subject subject;
} OpenStep;

/* Not for the first step. */
const Subject *run_step_open(OpenStep *open, const Subject *trend, RunStep step);
void run_step_close(OpenStep *open);
