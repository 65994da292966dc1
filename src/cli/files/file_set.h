/* Files by identity, whatever paths and links lead to them. */
#pragma once

#include "base/intern.h"

#include <sys/stat.h>

/* All zeros is an empty set. */
typedef struct {
    Interner keys;
} FileSet;

/* False if the file was there already. */
bool file_set_add(FileSet *set, const struct stat *file);
bool file_set_has(const FileSet *set, const struct stat *file);
void file_set_free(FileSet *set);

bool file_is_same(const struct stat *a, const struct stat *b);
bool paths_name_same_file(const char *a, const char *b);
