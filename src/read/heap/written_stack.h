/* Cost centre stacks as a .hp file writes them: "leaf/caller/...", without MAIN or modules, and cut
 * to the length that +RTS -L allows. */
#pragma once

#include "model/profile.h"

NodeId written_stack_node(Profile *profile, Slice text);

/* False unless the label is that of one of the runtime's own cost centres. */
bool written_built_in(Slice label, Frame *frame);
