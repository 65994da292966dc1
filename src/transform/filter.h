/* Narrows and simplifies a profile or a comparison. The filters act in the order of their fields.
 */
#pragma once

#include "base/log.h"
#include "model/subject.h"

/* Patterns are POSIX extended expressions. A frame matches a list if it matches any in it. */
typedef struct {
    bool hide_runtime;
    StringList ignore, focus, hide;
    const char *group_by; /* "module", or NULL */
    bool collapse_recursion;
    bool keeps_roots; /* they are threads, which --focus must not merge */
} FilterOptions;

bool filter_is_wanted(const FilterOptions *options);

/* False, with an error in the log, if a pattern is malformed. */
bool filter_check_patterns(const FilterOptions *options, Log *log);

/* Makes `*result` the filtered profile, with a notice of what was left out. Fails, making nothing,
 * if none of the subject's metric would be left. */
bool filter_profile(Profile *result, const Subject *subject, const FilterOptions *options,
                    Log *log);
