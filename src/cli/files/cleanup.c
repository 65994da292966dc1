#include "cli/files/cleanup.h"

#include "cli/options.h"

#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

/* The program's one mutable global: a signal handler can reach nothing else. */
static _Atomic(const char *) watched[CLEANUP_CAPACITY];

static void replace_watched(const char *old, const char *new) {
    for (size_t i = 0; i < CLEANUP_CAPACITY; i++) {
        const char *expected = old;
        if (atomic_compare_exchange_strong(&watched[i], &expected, new))
            return;
    }
}

void cleanup_watch(const char *path) {
    replace_watched(NULL, path);
}

void cleanup_forget(const char *path) {
    replace_watched(path, NULL);
}

static void remove_watched(void) {
    for (size_t i = 0; i < CLEANUP_CAPACITY; i++) {
        const char *path = atomic_load(&watched[i]);
        if (path)
            unlink(path);
    }
}

/* The handler was reset on entry, so the signal now ends the process as it would have. */
static void end_by_signal(int signal_number) {
    remove_watched();
    raise(signal_number);
}

void cleanup_install(void) {
    static const int fatal[] = {SIGHUP, SIGINT, SIGQUIT, SIGPIPE, SIGTERM, SIGABRT};
    for (size_t i = 0; i < COUNT_OF(fatal); i++) {
        struct sigaction previous;
        struct sigaction action = {.sa_handler = end_by_signal, .sa_flags = (int)SA_RESETHAND};
        /* A signal that the caller ignores, as nohup does, stays ignored. */
        if (sigaction(fatal[i], NULL, &previous) == 0 && previous.sa_handler != SIG_IGN)
            sigaction(fatal[i], &action, NULL);
    }
    /* Passing the limit on file size is then a failed write, which can be reported. */
    signal(SIGXFSZ, SIG_IGN);
}

void memory_exhausted(void) {
    static const char message[] = "ghcflame: out of memory; the output was not written\n";
    remove_watched();
    ssize_t written = write(STDERR_FILENO, message, sizeof message - 1);
    (void)written;
    _exit(STATUS_FAILED);
}
