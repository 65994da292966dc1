/* Chain graphs put the stack of the waking thread above a frame named `--`. */
#pragma once

#include "model/profile.h"

/* Gives every frame above a `--` the kind FRAME_WAKER. */
void wakers_mark(Profile *profile);
