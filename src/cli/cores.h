/* Work on all cores. */
#pragma once

#include <stddef.h>

/* Calls `work` on a thread for each core, but on no more than `most`, and waits for them. This
 * thread is one of them, so the work is done even if no other can be started. */
void cores_share_work(void *(*work)(void *), void *context, size_t most);
