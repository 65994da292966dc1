/* Every call that POSIX.1-2008 lacks, or that differs between systems. */
#pragma once

#include <dirent.h>
#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

/* As memmem and memrchr. */
const char *system_find(const char *text, size_t size, const char *needle, size_t needle_size);
const char *system_find_last(const char *text, size_t size, char byte);

/* At least 1. */
size_t system_count_cores(void);

/* The thread gets a stack as large as the main one's usually is. musl would give it 128 KiB. */
bool system_start_thread(pthread_t *thread, void *(*work)(void *), void *context);

/* Waits for the only lock on an open file or folder, if its file system has locks. Closing it lets
 * the lock go. */
void system_lock(int file);

/* For S_ISDIR and the like; 0 if it cannot be told. A link is not followed. */
mode_t system_entry_type(DIR *folder, const struct dirent *entry);

/* Opens libNAME.so.VERSION, or what macOS has in its place. After NULL, dlerror() has the cause. */
void *system_open_library(const char *name, int version);

/* The rest are hints that make Linux faster. Elsewhere they do nothing, and none can fail. */

/* Lets a pipe's writer run further ahead of its reader. */
void system_widen_pipe(int file);

/* Asks for small allocations to come from huge pages. Faulting in ordinary pages took a sixth of
 * the time on a 20 MB report. Call it first, before anything is allocated. The result is
 * padding, or NULL: free it last. */
void *system_prepare_heap(void);

/* The same for one block from malloc, if it is large enough to gain. */
void system_advise_block(void *block, size_t size);
