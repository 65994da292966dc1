/* Chain graphs put the stack of the waking thread above a frame named `--`. */
#pragma once

#include "model/profile.h"

/* A new profile, in which every frame above a `--` has the kind FRAME_WAKER. */
Profile wakers_mark(const Profile *profile);
