/* Sets two profiles side by side in one trie. */
#pragma once

#include "base/log.h"
#include "model/profile.h"
#include "view/names.h"

typedef struct {
    Profile *profile; /* of one run. Its metrics are changed to suit the other side's */
    const Names *names;
} DiffSide;

/* Makes `*result` a profile of two runs, the base and then the later one, in every metric that both
 * have. Frames are paired as match.h describes. Fails, making nothing, if the metric with this id
 * cannot be compared. `base_path` is for messages. */
bool diff_profiles(Profile *result, DiffSide after, DiffSide base, const char *metric_id,
                   const char *base_path, Log *log);

/* Scales each column of the run `base` to the total of the same metric in the run `after`. */
void diff_normalize(Profile *profile, RunId base, RunId after);

/* Folded stacks do not say what they count, so their metric counts what the other does. */
void diff_adopt_unit(Profile *profile, Metric *metric, const Metric *other);

/* `other` may be NULL. */
bool diff_is_comparable(const Metric *metric, const Metric *other);

/* Restates a column of the base in the later profile's unit, as when their ticks differ in length.
 * Both get the decimals of the one with more. False on overflow. */
bool diff_align_units(Profile *after, Profile *base, Column *base_column);
