#include "cli/files/file_set.h"

typedef struct {
    uint64_t device, inode;
} FileKey;

static Slice key_of(const struct stat *file, FileKey *key) {
    *key = (FileKey){file->st_dev, file->st_ino};
    return (Slice){(const char *)key, sizeof *key};
}

bool file_set_has(const FileSet *set, const struct stat *file) {
    FileKey key;
    return intern_find(&set->keys, key_of(file, &key), SLICE("")) != INTERN_ABSENT;
}

bool file_set_add(FileSet *set, const struct stat *file) {
    bool is_new = !file_set_has(set, file);
    FileKey key;
    intern(&set->keys, key_of(file, &key), SLICE(""));
    return is_new;
}

void file_set_free(FileSet *set) {
    interner_free(&set->keys);
}

bool file_is_same(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool paths_name_same_file(const char *a, const char *b) {
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && file_is_same(&first, &second);
}
