/* Removes temporary files when the process ends abruptly: on a signal, or out of memory. */
#pragma once

/* No more files may be watched at once, so a batch runs no more threads than this. */
enum { CLEANUP_CAPACITY = 64 };

void cleanup_install(void);

/* The string must last until it is forgotten. Any thread may call these. */
void cleanup_watch(const char *path);
void cleanup_forget(const char *path);
