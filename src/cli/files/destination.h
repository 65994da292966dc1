/* Where an output goes. A regular file is written under a temporary name and then renamed, so it
 * is either whole or untouched. Standard output, devices and pipes are written directly. */
#pragma once

#include "base/log.h"
#include "base/writer.h"

typedef struct {
    Writer writer;
    const char *name; /* for messages */
    char *target;     /* what the temporary file will replace, with links followed */
    char *temporary;  /* NULL when writing directly, and once committed */
    bool owns_file;
} Destination;

/* `path` is NULL or "-" for standard output. Close the destination even if this fails. */
bool destination_open(Destination *destination, const char *path, Log *log);

bool destination_commit(Destination *destination, Log *log);

/* Discards the output unless it was committed. */
void destination_close(Destination *destination);

/* As "-" and /dev/stdout are. Replacing that file would lose what the shell has appended to. */
bool destination_is_standard_output(const char *path);
