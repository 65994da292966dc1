/* Narrows and simplifies a profile. The filters act in the order of their fields. */
#pragma once

#include "base/log.h"
#include "view/subject.h"

/* A frame matches a list if it matches any pattern in it; see transform/pattern.h. */
typedef struct {
    bool hide_runtime;
    StringList ignore, focus, hide;
    bool hide_libraries;  /* all but the user's frames, the runtime's and those made up here */
    const char *group_by; /* "module", or NULL */
    bool collapse_recursion;
    bool keeps_roots; /* they are threads, which --focus must not merge */
    bool is_implied;  /* the user did not ask for it, so the caller explains it */
} FilterOptions;

bool filter_is_wanted(const FilterOptions *options);

/* Makes `*result` the filtered profile, with a notice of what was left out. Fails, making nothing,
 * if none of the subject's metric would be left. */
bool filter_profile(Profile *result, const Subject *subject, const FilterOptions *options,
                    Log *log);

/* By node: whether the filters would keep its cost. The caller frees the array. */
bool *filter_find_kept(const Subject *subject, const FilterOptions *options);
