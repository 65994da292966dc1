/* Cost centre stacks as a .hp file writes them: "leaf/caller/...", without MAIN or modules, and cut
 * to the length that +RTS -L allows. */
#pragma once

#include "model/profile.h"

/* Set `profile`, leave the rest zero, and free `labels.items` at the end. */
typedef struct {
    Profile *profile;
    NodeId main, cut; /* 0 until they are needed */
    ARRAY(Slice) labels;
} WrittenStacks;

NodeId written_stack_node(WrittenStacks *stacks, Slice text);

/* False unless the label is that of one of the runtime's own cost centres. */
bool written_built_in(Slice label, Frame *frame);
