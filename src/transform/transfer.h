/* Moves the contents of one profile into another. Merging, filtering, comparing and pruning differ
 * only in where they send each frame and node, so whatever a Profile holds is carried here, once.
 */
#pragma once

#include "model/profile.h"

/* The arrays are indexed by the source's frames and nodes, and hold the destination's. */
typedef struct {
    const FrameId *frames;
    const NodeId *nodes;          /* NODE_NONE drops a node's costs */
    const NodeId *nodes_of_calls; /* replaces `nodes` for METRIC_ENTRIES, unless it is NULL */
    RunId first_run;              /* what the source's first run becomes; the others follow it */
} Mapping;

/* Adds the columns, tracks, markers and notices of `from` to `into`, and finishes that. Metrics go
 * by their ids, and must agree in their units. False if a total overflows. */
bool transfer(Profile *into, const Profile *from, const Mapping *mapping);

/* The same with every stack kept whole, and its frames changed by `frame_map`. */
bool transfer_stacks(Profile *into, const Profile *from, const FrameId *frame_map, RunId first_run);

/* Adds every frame of `from` to `into`, and returns a new array of their ids there. */
FrameId *transfer_frames(Profile *into, const Profile *from);

/* Replaces each of the profile's frames with another of them. Stacks that become equal merge. */
void transfer_in_place(Profile *profile, const FrameId *frame_map);
