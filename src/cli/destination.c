#include "cli/destination.h"

#include "cli/cleanup.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PERMISSION_BITS = 0777, NEW_FILE_PERMISSIONS = 0666 };

static bool same_file(const struct stat *a, const struct stat *b) {
    return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

bool paths_name_same_file(const char *output, const char *input) {
    struct stat written;
    struct stat read;
    return stat(output, &written) == 0 && S_ISREG(written.st_mode) &&
           (strcmp(input, "-") == 0 ? fstat(STDIN_FILENO, &read) : stat(input, &read)) == 0 &&
           same_file(&written, &read);
}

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

/* As /dev/stdout is. Replacing that file would lose what the shell has appended to. */
static bool is_standard_output(const struct stat *file) {
    struct stat output;
    return fstat(STDOUT_FILENO, &output) == 0 && same_file(file, &output);
}

bool destination_open(Destination *destination, const char *path, Log *log) {
    bool is_named = path && strcmp(path, "-") != 0;
    *destination = (Destination){.name = is_named ? path : "standard output"};
    struct stat existing;
    bool exists = is_named && stat(path, &existing) == 0;
    if (!is_named || (exists && is_standard_output(&existing))) {
        destination->writer = writer_to_file(STDOUT_FILENO);
        return true;
    }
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
