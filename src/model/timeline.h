/* The order in which stacks occurred. Readers record it only when the output needs it. */
#pragma once

#include "model/trie.h"

/* A stretch during which one stack was running. */
typedef struct {
    uint64_t start, end; /* nanoseconds from the start of the run; both 0 unless timed */
    uint64_t cost;
    NodeId node;
    /* Where the input knows each call: the deepest node whose call goes on from the previous
     * stretch, so that two calls in a row stay two. NODE_NONE joins all that the two share. */
    NodeId continued;
} Stretch;

/* A thread or a capability. Its stretches are in order and do not overlap. */
typedef struct {
    Slice name; /* owned by the profile; may be empty if there is only one lane */
    ARRAY(Stretch) stretches;
} Lane;

typedef struct {
    ARRAY(Lane) lanes;
    Metric metric; /* of the stretches' costs */
    bool is_timed; /* otherwise there is one lane, and only the order is known */
} Timeline;

/* Notes that a stack came next, in an input without timestamps. */
void timeline_append(Timeline *timeline, NodeId node, uint64_t cost);

void timeline_free(Timeline *timeline);
