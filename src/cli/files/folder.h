/* Folders of profiles, and folders for outputs. */
#pragma once

#include "base/log.h"
#include "view/names.h"

bool folder_exists(const char *path);

/* Makes a folder and those above it, unless they exist. */
bool folder_make(const char *path, Log *log);

const char *folder_join(const char *folder, const char *name, Arena *storage);

/* Adds the paths of the profiles at any depth in a folder, in natural order. They are known by
 * their extensions, and hidden ones are passed over. A build's folder of timings is one profile.
 * Links are followed, and no folder is listed twice. */
bool folder_find_profiles(const char *folder, StringList *paths, Arena *storage, Log *log);

/* The same for the files of `-ddump-timings -ddump-to-file`, in hidden folders too. */
bool folder_find_timings(const char *folder, StringList *paths, Arena *storage, Log *log);

/* Records the error that the folder holds no profile, and is false. */
bool folder_explain_emptiness(const char *folder, Log *log);

bool has_profile_extension(Slice name);
