#include "base/system.h"

#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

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
