/* Moves the contents of one profile into another. Merging, filtering, reversing and comparing
 * differ only in where they send each frame and node. */
#pragma once

#include "model/profile.h"

/* A profile with the metrics, names and notices of `model`, and no frames or stacks yet. */
Profile transfer_empty_like(const Profile *model);

void transfer_notices(Profile *into, const Profile *from);

/* These two return new arrays, indexed by the frames or nodes of `from`, of ids in `into`. */
FrameId *transfer_frames(Profile *into, const Profile *from);
NodeId *transfer_nodes(Profile *into, const Profile *from, const FrameId *frame_map);

/* Adds the own costs and the stretches of each node to `node_map[node]`, or drops them where that
 * is NODE_NONE. `into` has every column of `from`. False if a sum overflows. */
bool transfer_costs(Profile *into, const Profile *from, const NodeId *node_map);

void transfer_own_fixes(Profile *into, const Profile *from, const FrameId *frame_map);

/* The profile with every stack turned leaf first. Frames keep their ids. This takes time in
 * proportion to nodes times depth; outline_build is the quick way to see the heavy part. */
Profile transfer_reversed(const Profile *profile);
