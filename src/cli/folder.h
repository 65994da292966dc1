/* Folders of profiles, and folders for outputs. */
#pragma once

#include "base/log.h"
#include "model/names.h"

bool folder_exists(const char *path);

/* Makes a folder and those above it, unless they exist. */
bool folder_make(const char *path, Log *log);

const char *folder_join(const char *folder, const char *name, Arena *storage);

/* Adds the paths of the profiles at any depth in a folder, in name order. They are known by their
 * extensions, and hidden ones are passed over. It is an error if there are none. */
bool folder_find_profiles(const char *folder, StringList *paths, Arena *storage, Log *log);
