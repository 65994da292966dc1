/* The one function to name for a change in a total. */
#pragma once

#include "view/renames.h"

/* The innermost function that, with its callees, made most of the change. If only such as `main`
 * did, it is the one whose own cost moved furthest that way. FRAME_NONE if the total is the same.
 */
FrameId cause_of_change(const Subject *comparison, const Renames *renames);
