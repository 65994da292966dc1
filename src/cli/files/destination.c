#include "cli/files/destination.h"

#include "cli/files/cleanup.h"
#include "cli/files/file_set.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PERMISSION_BITS = 0777, NEW_FILE_PERMISSIONS = 0666 };

static bool fail(const Destination *destination, int error, Log *log) {
    return LOG_ERROR(log, ((Place){destination->name, 0}), "cannot write it: %s", strerror(error));
}

static bool adopt(Destination *destination, int file, Log *log) {
    if (file < 0)
        return fail(destination, errno, log);
    destination->writer = writer_to_file(file);
    destination->owns_file = true;
    return true;
}

/* Beside the target, since a rename cannot cross file systems. The process and the address make
 * the name unique among all the destinations that are open at once. */
static char *temporary_name(const Destination *destination) {
    const char *slash = strrchr(destination->target, '/');
    int folder_size = slash ? (int)(slash + 1 - destination->target) : 0;
    Writer name = {0};
    write_format(&name, "%.*s.ghcflame-%ld-%p.tmp", folder_size, destination->target,
                 (long)getpid(), (const void *)destination);
    write_byte(&name, '\0');
    return name.data;
}

static bool open_temporary(Destination *destination, const char *path, const struct stat *existing,
                           Log *log) {
    destination->target = existing ? realpath(path, NULL) : strdup(path);
    if (!destination->target || (existing && access(path, W_OK) != 0))
        return fail(destination, errno, log);
    destination->temporary = temporary_name(destination);
    cleanup_watch(destination->temporary);
    mode_t permissions = existing ? existing->st_mode & PERMISSION_BITS : NEW_FILE_PERMISSIONS;
    int file = open(destination->temporary, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions);
    if (file >= 0 && existing)
        fchmod(file, permissions);
    return adopt(destination, file, log);
}

bool destination_is_standard_output(const char *path) {
    struct stat file;
    struct stat output;
    return strcmp(path, "-") == 0 ||
           (stat(path, &file) == 0 && fstat(STDOUT_FILENO, &output) == 0 &&
            file_is_same(&file, &output));
}

bool destination_open(Destination *destination, const char *path, Log *log) {
    *destination = (Destination){.name = path && strcmp(path, "-") != 0 ? path : "standard output"};
    if (!path || destination_is_standard_output(path)) {
        destination->writer = writer_to_file(STDOUT_FILENO);
        return true;
    }
    struct stat existing;
    bool exists = stat(path, &existing) == 0;
    if (exists && !S_ISREG(existing.st_mode))
        return adopt(destination, open(path, O_WRONLY | O_CLOEXEC), log);
    return open_temporary(destination, path, exists ? &existing : NULL, log);
}

static void forget_temporary(Destination *destination) {
    cleanup_forget(destination->temporary);
    free(destination->temporary);
    destination->temporary = NULL;
}

bool destination_commit(Destination *destination, Log *log) {
    if (!writer_flush(&destination->writer))
        return fail(destination, destination->writer.error, log);
    if (!destination->temporary)
        return true;
    destination->owns_file = false;
    if (close(destination->writer.file) != 0 ||
        rename(destination->temporary, destination->target) != 0)
        return fail(destination, errno, log);
    forget_temporary(destination);
    return true;
}

void destination_close(Destination *destination) {
    if (destination->owns_file)
        close(destination->writer.file);
    if (destination->temporary) {
        unlink(destination->temporary);
        forget_temporary(destination);
    }
    free(destination->target);
    writer_free(&destination->writer);
    *destination = (Destination){0};
}
