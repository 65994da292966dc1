#include "cli/cores.h"

#include "base/memory.h"

#include <pthread.h>
#include <unistd.h>

void cores_share_work(void *(*work)(void *), void *context, size_t most) {
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    size_t wanted = cores > 1 ? (size_t)cores : 1;
    wanted = wanted < most ? wanted : most;
    pthread_t *threads = NEW_ARRAY(pthread_t, wanted);
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&threads[started], NULL, work, context) == 0)
        started++;
    work(context);
    while (started)
        pthread_join(threads[--started], NULL);
    free(threads);
}
