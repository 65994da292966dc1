/* What GHC prints under `-ddump-timings`, among a build's other output or in files of its own. */
#pragma once

#include "read/reader.h"

#define TIMINGS_EXTENSION ".dump-timings"
#define OUTSIDE_MODULES "non-module" /* GHC's name for the dumps that are no module's */

/* For text whose head has no format's mark: whether a timing comes later. It takes no input, but
 * slices into the window go stale. */
bool timings_lie_ahead(Input *input);

/* Whether the head is that of a Haskell build's output, with timings or without. */
bool timings_may_follow(Slice head);

/* Fills an empty profile from the latest build's files among those beneath a folder. */
bool timings_read_build(Profile *profile, const char *folder, const char *const *paths,
                        size_t count, const ReadOptions *options, Log *log);
