#include "base/system.h"
#include "cli/analysis/trend.h"
#include "cli/batch/batch.h"
#include "cli/console.h"
#include "cli/files/attribute_file.h"
#include "cli/files/cleanup.h"
#include "cli/files/destination.h"
#include "cli/help.h"
#include "cli/job.h"

#include <unistd.h>

static void write_version(Writer *out) {
    write_text(out, "ghcflame " GHCFLAME_VERSION "\n");
}

static ExitStatus print(void (*write_content)(Writer *), Log *log) {
    Destination destination;
    destination_open(&destination, NULL, log);
    write_content(&destination.writer);
    bool succeeded = destination_commit(&destination, log);
    destination_close(&destination);
    return succeeded ? STATUS_DONE : STATUS_FAILED;
}

static ExitStatus print_usage(void) {
    Writer out = writer_to_file(STDERR_FILENO);
    help_write_usage(&out);
    writer_flush(&out);
    writer_free(&out);
    return STATUS_USAGE;
}

static bool would_read_a_terminal(const Options *options) {
    for (size_t i = 0; i < options->files.count; i++)
        if (strcmp(options->files.items[i], "-") == 0 && isatty(STDIN_FILENO))
            return true;
    return false;
}

static ExitStatus run(Options *options, Log *log) {
    if (options->help)
        return print(help_write, log);
    if (options->version)
        return print(write_version, log);
    if (would_read_a_terminal(options))
        return print_usage();
    if (options->attributes_path &&
        !attribute_file_read(&options->picture.attributes, options->attributes_path, log))
        return STATUS_FAILED;
    if (options->trend && !trend_list_runs(options, log))
        return STATUS_FAILED;
    return options->batch_folder ? batch_run(options, log) : job_run(options, log);
}

int main(int argc, char **argv) {
    void *padding = system_prepare_heap();
    cleanup_install();
    Log log = {0};
    Options options;
    ExitStatus status =
        options_parse(&options, argc, argv, &log) ? run(&options, &log) : STATUS_USAGE;
    console_print_log(&log);
    options_free(&options);
    log_free(&log);
    free(padding);
    return (int)status;
}
