#include "base/memory.h"

#include <stdint.h>
#include <sys/mman.h>
#include <unistd.h>

enum { FIRST_CAPACITY = 16 };

#if defined(__GLIBC__) && defined(MADV_HUGEPAGE)
#include <malloc.h>

/* Blocks from OWN_MAPPING_FROM up get a mapping of their own, which grows without copying. */
enum { HUGE_PAGE = 2 << 20, OWN_MAPPING_FROM = 2 * HUGE_PAGE, HEAP_RESERVE = 16 * HUGE_PAGE };

static void advise_huge_pages(char *start, size_t size) {
    size_t into_page = (uintptr_t)start % (size_t)getpagesize();
    madvise(start - into_page, size + into_page, MADV_HUGEPAGE);
}

void memory_prefer_huge_pages(void) {
    /* The first allocation touches a page before any advice can be given, which would spoil the
     * huge page around it. So the heap starts one ordinary page short of a huge one. */
    sbrk((intptr_t)(HUGE_PAGE - (uintptr_t)sbrk(0) % HUGE_PAGE) + HUGE_PAGE - getpagesize());
    char *heap = sbrk(0);
    mallopt(M_MMAP_THRESHOLD, OWN_MAPPING_FROM);
    mallopt(M_TRIM_THRESHOLD, 2 * HEAP_RESERVE);
    /* The heap is made by the first allocation. Extending it here keeps its pages untouched. */
    mallopt(M_TOP_PAD, HEAP_RESERVE);
    void *volatile first = malloc(1);
    free(first);
    advise_huge_pages(heap, (size_t)((char *)sbrk(0) - heap));
}

static void advise_block(void *block, size_t size) {
    if (size >= OWN_MAPPING_FROM)
        advise_huge_pages(block, malloc_usable_size(block));
}
#else
void memory_prefer_huge_pages(void) {
}

static void advise_block(void *block, size_t size) {
    (void)block, (void)size;
}
#endif

static void *checked(void *block, size_t size) {
    if (!block)
        memory_exhausted();
    advise_block(block, size);
    return block;
}

void *memory_resize(void *block, size_t count, size_t item_size) {
    size_t size = 0;
    if (__builtin_mul_overflow(count, item_size, &size))
        memory_exhausted();
    return checked(realloc(block, size ? size : 1), size);
}

void *memory_zeroed(size_t count, size_t item_size) {
    return checked(calloc(count ? count : 1, item_size), count * item_size);
}

void *memory_grow(void *items, size_t *capacity, size_t needed, size_t item_size) {
    if (*capacity == 0)
        *capacity = FIRST_CAPACITY;
    while (*capacity < needed)
        *capacity *= 2;
    return memory_resize(items, *capacity, item_size);
}
