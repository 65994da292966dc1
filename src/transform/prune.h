/* Cuts a profile down to its heaviest nodes. */
#pragma once

#include "model/profile.h"

/* A new profile with the `count` nodes that have the largest share of any column. The cost of the
 * others goes to FRAME_TOO_SMALL under their nearest kept ancestor. Its nodes refer to the
 * original's frames, which are not copied. */
Profile prune_to_heaviest(const Profile *profile, size_t count);
