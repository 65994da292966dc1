/* The only way to the user's files. A profile is untrusted, and so is what lies in the folder: no
 * path leads out of the root, since each step is opened from the one before and none is a link. */
#pragma once

#include "base/writer.h"

enum { LARGEST_SOURCE_FILE = 4 << 20 };

typedef struct {
    int folder;
    int parent; /* the folder of the last path, which the next is likely to share; or -1 */
    Writer parent_path, name;
} Root;

/* False, with errno set, if it is no folder. Close the root either way. */
bool root_open(Root *root, const char *path);
void root_close(Root *root);

/* Paths are relative to the root, which is itself "". Returns a descriptor, or -1. */
int root_open_folder(Root *root, Slice path);

/* Replaces `*contents`. False unless it is a regular file of at most LARGEST_SOURCE_FILE bytes. */
bool root_read_file(Root *root, Slice path, Writer *contents);
