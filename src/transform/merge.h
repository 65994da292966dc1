/* Adds several files' profiles into one. */
#pragma once

#include "base/log.h"
#include "model/profile.h"

/* Adds `from`, which was read from `path`, to `into`. Fails if their units differ. */
bool merge_profiles(Profile *into, Profile *from, const char *path, Log *log);

/* Fails unless any heaps of the two have bands of one kind, and both or neither are whole. */
bool merge_check_heaps(const Profile *profile, const Profile *other, Place place, Log *log);
