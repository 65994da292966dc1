#include "view/run_steps.h"

RunSteps run_steps_of(const Profile *profile, const Metric *metric) {
    RunSteps steps = {NEW_ZEROED(RunStep, profile->runs.count), 0, profile->runs.count};
    for (size_t i = 0; i < profile->history.count; i++)
        if (profile->history.items[i].head.metric == metric)
            steps.items[profile->history.items[i].head.run].after = &profile->history.items[i];
    const PackedColumn *before = NULL;
    for (size_t run = 0; run < profile->runs.count; run++) {
        const PackedColumn *after = steps.items[run].after;
        if (after) {
            steps.items[steps.count++] = (RunStep){before, after};
            before = after;
        }
    }
    return steps;
}

const Subject *run_step_open(OpenStep *open, const Subject *trend, RunStep step) {
    Profile *profile = &open->profile;
    *profile = *trend->profile;
    memset(&profile->columns, 0, sizeof profile->columns);
    profile_unpack_run(profile, step.before->head.run);
    profile_unpack_run(profile, step.after->head.run);
    const char *id = step.after->head.metric->id;
    open->subject =
        (Subject){profile, trend->names, profile_column(profile, id, step.after->head.run),
                  profile_column(profile, id, step.before->head.run)};
    return &open->subject;
}

void run_step_close(OpenStep *open) {
    profile_drop_columns(&open->profile);
    free(open->profile.columns.items);
}
