#define _GNU_SOURCE 1 /* NOLINT(bugprone-reserved-identifier) */

#include "base/system.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <limits.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

const char *system_find(const char *text, size_t size, const char *needle, size_t needle_size) {
    /* macOS finds an empty needle nowhere. */
    return needle_size ? memmem(text, size, needle, needle_size) : text;
}

const char *system_find_last(const char *text, size_t size, char byte) {
#ifdef __GLIBC__
    return memrchr(text, byte, size);
#else
    while (size--)
        if (text[size] == byte)
            return text + size;
    return NULL;
#endif
}

size_t system_count_cores(void) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    return cores > 1 ? (size_t)cores : 1;
}

bool system_start_thread(pthread_t *thread, void *(*work)(void *), void *context) {
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes) != 0)
        return false;
#ifndef __GLIBC__ /* which follows `ulimit -s` by itself */
    pthread_attr_setstacksize(&attributes, 8 << 20);
#endif
    bool has_started = pthread_create(thread, &attributes, work, context) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

void system_lock(int file) {
    flock(file, LOCK_EX);
}

mode_t system_entry_type(DIR *folder, const struct dirent *entry) {
    if (entry->d_type != DT_UNKNOWN)
        return (mode_t)DTTOIF(entry->d_type);
    struct stat status;
    bool is_there = fstatat(dirfd(folder), entry->d_name, &status, AT_SYMLINK_NOFOLLOW) == 0;
    return is_there ? status.st_mode : 0;
}

void *system_open_library(const char *name, int version) {
    char path[PATH_MAX];
#ifdef __APPLE__
    /* Given a bare name, macOS would miss Homebrew's folder and search the current one. */
    const char *prefixes[] = {getenv("HOMEBREW_PREFIX"), "/opt/homebrew", "/usr/local"};
    void *library = NULL;
    for (size_t i = 0; !library && i < sizeof prefixes / sizeof *prefixes; i++)
        if (prefixes[i]) {
            snprintf(path, sizeof path, "%s/lib/lib%s.%d.dylib", prefixes[i], name, version);
            library = dlopen(path, RTLD_LAZY);
        }
    return library;
#else
    snprintf(path, sizeof path, "lib%s.so.%d", name, version);
    return dlopen(path, RTLD_LAZY);
#endif
}

void system_widen_pipe(int file) {
#ifdef F_SETPIPE_SZ
    (void)fcntl(file, F_SETPIPE_SZ, 1 << 20);
#else
    (void)file;
#endif
}

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
#include <malloc.h>

/* Blocks from OWN_MAPPING_FROM up get a mapping of their own, which grows without copying. */
enum { HUGE_PAGE = 2 << 20, OWN_MAPPING_FROM = 2 * HUGE_PAGE, HEAP_RESERVE = 15 * HUGE_PAGE };

static void advise_huge_pages(char *start, size_t size) {
    size_t into_page = (uintptr_t)start % (size_t)sysconf(_SC_PAGESIZE);
    madvise(start - into_page, size + into_page, MADV_HUGEPAGE);
}

static bool is_limited(int resource) {
    struct rlimit limit;
    return getrlimit(resource, &limit) != 0 || limit.rlim_cur != RLIM_INFINITY;
}

/* Advice outlasts free(), so a reserve is advised and given back to malloc, all but the part before
 * its first huge page. */
void *system_prepare_heap(void) {
    /* Under `ulimit -v`, even untouched pages are taken from what the job may use. */
    if (is_limited(RLIMIT_AS) || is_limited(RLIMIT_DATA))
        return NULL;
    mallopt(M_TRIM_THRESHOLD, 2 * HEAP_RESERVE);
    mallopt(M_MMAP_THRESHOLD, HEAP_RESERVE + HUGE_PAGE);
    char *reserve = malloc(HEAP_RESERVE);
    mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_FROM);
    if (!reserve)
        return NULL;
    advise_huge_pages(reserve, HEAP_RESERVE);
    return realloc(reserve, HUGE_PAGE - (uintptr_t)reserve % HUGE_PAGE);
}

void system_advise_block(void *block, size_t size) {
    if (size >= OWN_MAPPING_FROM)
        advise_huge_pages(block, malloc_usable_size(block));
}
#else
void *system_prepare_heap(void) {
    return NULL;
}

void system_advise_block(void *block, size_t size) {
    (void)block, (void)size;
}
#endif
