/* Which metric an output shows. */
#pragma once

#include "base/log.h"
#include "model/profile.h"

typedef struct {
    Profile *profile;
    const char *name; /* of its file, for messages */
} Side;

typedef struct {
    const char *id;    /* owned by one of the profiles, or the name that was asked for */
    const char *doubt; /* why it may not be the one that the user means, or NULL */
} MetricChoice;

/* `asked` is NULL if the user named none. Folded stacks do not say what they count, so in a
 * comparison their metric takes the chosen id. Fails if a side has no cost in that metric. */
bool metric_choose(MetricChoice *choice, const Side *sides, size_t count, const char *asked,
                   Log *log);
