/* Usage: race COMMAND...
 * Runs the commands in turn, several times over, and prints for each its median time in
 * milliseconds and its peak memory in MB. A command is words and ` | `, and runs without a shell,
 * whose start-up would hide a millisecond's work. An empty command prints two zeros. */
#include "base/memory.h"
#include "base/sort.h"

#include <fcntl.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { FEWEST_ROUNDS = 7, MOST_ROUNDS = 201 };

/* Further rounds are run until this many nanoseconds have passed. */
static const uint64_t patience = 1500000000;

typedef struct {
    Keyed times[MOST_ROUNDS];
    long peak_kilobytes; /* of the largest process */
} Record;

static uint64_t now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (uint64_t)time.tv_sec * 1000000000 + (uint64_t)time.tv_nsec;
}

/* Closes both files. */
static bool start_stage(char *text, int input, int output) {
    ARRAY(char *) words = {0};
    for (char *word; (word = strsep(&text, " "));)
        if (*word)
            ARRAY_PUSH(words, word);
    ARRAY_PUSH(words, NULL);
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&files, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&files, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process = 0;
    bool started = words.items[0] &&
                   posix_spawnp(&process, words.items[0], &files, NULL, words.items, environ) == 0;
    posix_spawn_file_actions_destroy(&files);
    free(words.items);
    close(input);
    close(output);
    return started;
}

static bool run_pipeline(const char *command, Record *record) {
    char *copy = strdup(command);
    bool succeeded = true;
    int input = open("/dev/null", O_RDONLY | O_CLOEXEC);
    for (char *rest = copy; rest && succeeded;) {
        char *stage = strsep(&rest, "|");
        int ends[2] = {-1, rest ? -1 : open("/dev/null", O_WRONLY | O_CLOEXEC)};
        succeeded = (!rest || pipe2(ends, O_CLOEXEC) == 0) && start_stage(stage, input, ends[1]);
        input = ends[0];
    }
    free(copy);
    struct rusage usage;
    for (int status; wait3(&status, 0, &usage) > 0;) {
        succeeded &= status == 0;
        if (usage.ru_maxrss > record->peak_kilobytes)
            record->peak_kilobytes = usage.ru_maxrss;
    }
    return succeeded;
}

static bool run_round(char **commands, size_t count, Record *records, size_t round) {
    for (size_t i = 0; i < count; i++) {
        if (!*commands[i])
            continue;
        uint64_t start = now();
        if (!run_pipeline(commands[i], &records[i])) {
            fprintf(stderr, "race: failed: %s\n", commands[i]);
            return false;
        }
        records[i].times[round].key = now() - start;
    }
    return true;
}

int main(int argc, char **argv) {
    size_t count = (size_t)argc - 1;
    Record *records = NEW_ZEROED(Record, count);
    size_t rounds = 0;
    bool going = true;
    for (uint64_t start = now();
         going && rounds < MOST_ROUNDS && (rounds < FEWEST_ROUNDS || now() - start < patience);)
        going = run_round(argv + 1, count, records, rounds++);
    for (size_t i = 0; going && i < count; i++) {
        sort_keyed(records[i].times, rounds);
        uint64_t median = records[i].times[rounds / 2].key;
        printf("%.3f %.1f%c", (double)median / 1e6, (double)records[i].peak_kilobytes / 1024,
               i + 1 < count ? ' ' : '\n');
    }
    free(records);
    return !going;
}
