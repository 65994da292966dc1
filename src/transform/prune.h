/* Cuts a profile down to its heaviest parts, by their largest share of any column or moment. */
#pragma once

#include "model/profile.h"

/* A new profile with `count` nodes. The cost of the others goes to FRAME_TOO_SMALL under their
 * nearest kept ancestor. Its nodes refer to the original's frames, which are not copied. */
Profile prune_to_heaviest(const Profile *profile, size_t count);

/* A new profile with `count` functions, which keep their exact costs. Each run of others in a stack
 * becomes one FRAME_TOO_SMALL. */
Profile prune_to_functions(const Profile *profile, size_t count);
