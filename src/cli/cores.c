#include "cli/cores.h"

#include "base/memory.h"
#include "base/system.h"

void cores_share_work(void *(*work)(void *), void *context, size_t most) {
    size_t wanted = system_count_cores();
    wanted = wanted < most ? wanted : most;
    pthread_t *threads = NEW_ARRAY(pthread_t, wanted);
    size_t started = 0;
    while (started + 1 < wanted && system_start_thread(&threads[started], work, context))
        started++;
    work(context);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
}
