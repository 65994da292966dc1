#include "fuzz/exercise.h"

#include "cli/analysis/analysis.h"
#include "cli/outputs.h"

#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

typedef ARRAY(char *) Arguments;

/* Each call uses up some of `*choice`. */
static void add_one_of(Arguments *arguments, char *const *options, size_t count, size_t *choice) {
    char *option = options[*choice % count];
    *choice /= count;
    if (option)
        ARRAY_PUSH(*arguments, option);
}

/* Images are left out: they only hand the SVG to another library. */
static const char *choose_output(size_t choice) {
    size_t count = 1;
    while (output_at(count))
        count++;
    const Output *output = output_at(choice / 2 % count);
    return choice % 2 && output->report ? output->name : "svg";
}

static Arguments choose_arguments(const char *format, const char *path, size_t size) {
    static char *const damage[] = {"--keep-going", NULL};
    static char *const shapes[] = {NULL, "--reverse", "--flamechart"};
    static char *const metrics[] = {NULL, NULL, NULL, "--alloc", "--entries", "--live"};
    static char *const extras[] = {
        NULL,       NULL,        "-S",         "--max-nodes=3",   "--per-thread", "--start=0.001",
        "--growth", "--at=last", "--ignore=A", "--max-samples=9", "--diff"};
    size_t choice = hash_pair(size, 1);
    Arguments arguments = {0};
    ARRAY_PUSH(arguments, "ghcflame");
    add_one_of(&arguments, damage, COUNT_OF(damage), &choice);
    add_one_of(&arguments, shapes, COUNT_OF(shapes), &choice);
    add_one_of(&arguments, metrics, COUNT_OF(metrics), &choice);
    add_one_of(&arguments, extras, COUNT_OF(extras), &choice);
    ARRAY_PUSH(arguments, (char *)path); /* the base of --diff, or else an operand that is unused */
    ARRAY_PUSH(arguments, "--to");
    ARRAY_PUSH(arguments, (char *)choose_output(choice));
    if (strcmp(format, "detect") != 0) {
        ARRAY_PUSH(arguments, "--from");
        ARRAY_PUSH(arguments, (char *)format);
    }
    return arguments;
}

static bool load_and_write(const Options *options, const char *path, Log *log) {
    Analysis analysis;
    bool succeeded =
        analysis_load(&analysis, &(Sources){&path, 1, options->base_path}, options, log);
    if (succeeded) {
        Subject subject = analysis_subject(&analysis);
        succeeded = output_write(options, &subject, "/dev/null", NULL, log);
    }
    analysis_free(&analysis);
    return succeeded;
}

bool exercise(const char *format, Slice bytes) {
    int file = memfd_create("input", 0);
    if (file < 0 || write(file, bytes.data, bytes.size) != (ssize_t)bytes.size)
        abort();
    char path[32];
    snprintf(path, sizeof path, "/proc/self/fd/%d", file);

    Arguments arguments = choose_arguments(format, path, bytes.size);
    Log log = {0};
    Options options;
    bool succeeded = options_parse(&options, (int)arguments.count, arguments.items, &log) &&
                     load_and_write(&options, path, &log);
    if (succeeded == log_failed(&log))
        abort();
    options_free(&options);
    log_free(&log);
    free(arguments.items);
    close(file);
    return succeeded;
}
