/* Which names a pattern means. Text that is part of some name means that text, so that `$wgo` and
 * `<|>` can be copied from a table. Other text is a regular expression, as in the viewer. */
#pragma once

#include "base/log.h"
#include "view/names.h"

/* `chosen` is by frame. It comes with the frames that are to be tried, and leaves with those that
 * match. What the pattern means depends on all of them, so give both sides of a comparison at once.
 * Fails, naming `option`, on an expression that is malformed or too costly. */
bool pattern_narrow(bool *chosen, const Names *names, const char *option, const char *pattern,
                    Log *log);
