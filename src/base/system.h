/* Hints that make Linux faster. Elsewhere they do nothing, and none of them can fail. */
#pragma once

#include <stddef.h>

/* Asks for small allocations to come from huge pages. Faulting in ordinary pages took a sixth of
 * the time on a 20 MB report. Call it first, before anything is allocated. The result is
 * padding, or NULL: free it last. */
void *system_prepare_heap(void);

/* The same for one block from malloc, if it is large enough to gain. */
void system_advise_block(void *block, size_t size);
