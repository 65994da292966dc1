/* Cost centre stacks as an eventlog spells them: ids, leaf first and without MAIN. An id may be
 * defined anywhere in the log, so one that is not yet known gets a frame that stands in for it. */
#pragma once

#include "base/intern.h"
#include "read/reader.h"

/* Set `reader` and leave the rest zero. */
typedef struct {
    Reader *reader;
    Interner ids;
    ARRAY(struct Centre) centres; /* by position in `ids` */
    Interner stacks;              /* their bytes, each with its root */
    ARRAY(NodeId) nodes;          /* by position in `stacks` */
    size_t defined_count;
    bool has_stand_ins;
} CentreStacks;

/* Takes the payload of EVENT_COST_CENTRE. False if it is malformed. */
bool centre_stacks_define(CentreStacks *stacks, Slice payload);

/* A sample ends in a byte for its depth, and that many ids. False if they do not fit. */
bool centre_stacks_find(Slice payload, size_t depth_at, Slice *stack);

NodeId centre_stacks_node(CentreStacks *stacks, NodeId root, Slice stack);

/* Replaces the stand-ins, in a profile that is otherwise finished. One that was never defined is
 * damage. */
bool centre_stacks_resolve(CentreStacks *stacks);

void centre_stacks_free(CentreStacks *stacks);
