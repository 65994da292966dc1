#include "base/temporary.h"

#include "base/arena.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

const char *temporary_folder(void) {
    const char *folder = getenv("TMPDIR");
    return folder && *folder ? folder : "/tmp";
}

int temporary_open(void) {
    Arena storage = {0};
    char *path = (char *)arena_format(&storage, "%s/ghcflame-XXXXXX", temporary_folder()).data;
    int file = mkstemp(path);
    int error = errno;
    if (file >= 0)
        unlink(path);
    arena_free(&storage);
    errno = error;
    return file;
}
