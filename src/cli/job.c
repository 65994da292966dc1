#include "cli/job.h"

#include "cli/analysis.h"
#include "cli/budget.h"
#include "cli/console.h"
#include "cli/destination.h"
#include "cli/option_table.h"
#include "cli/outputs.h"
#include "cli/palette_map.h"

#include <unistd.h>

static bool overwrites_an_input(const Options *options, const char *path) {
    for (size_t i = 0; i < options->files.count; i++)
        if (paths_name_same_file(path, options->files.items[i]))
            return true;
    for (size_t i = 0; i < option_count; i++) {
        const char *const *input = option_field(options, &option_table[i]);
        if (option_table[i].kind == OPTION_INPUT_PATH && *input &&
            paths_name_same_file(path, *input))
            return true;
    }
    return options->keeps_palette && paths_name_same_file(path, PALETTE_MAP);
}

/* An image is of no use on a terminal, so it goes beside the input. NULL is standard output. */
static const char *choose_path(const Options *options, Arena *storage) {
    if (options->output_path || !options->output->draw || !isatty(STDOUT_FILENO))
        return options->output_path;
    const char *input = options->files.items[0];
    bool is_stream = strcmp(input, "-") == 0 || slice_starts_with(slice_of(input), "/dev/");
    return arena_format(storage, "%s.%s", is_stream ? "ghcflame" : input,
                        options->output->extension)
        .data;
}

static ExitStatus produce(const Options *options, const char *path, Log *log) {
    Sources sources = {options->files.items, options->files.count, options->base_path};
    Meter meter = meter_start();
    Options metered = *options;
    if (isatty(STDERR_FILENO))
        metered.read.progress = (Progress){meter_report, &meter};
    Analysis analysis;
    ExitStatus verdict = analysis_load(&analysis, &sources, &metered, log)
                             ? budget_judge(&analysis, options, sources.paths[0], log)
                             : STATUS_FAILED;
    bool succeeded = verdict != STATUS_FAILED;
    if (succeeded) {
        Subject subject = analysis_subject(&analysis);
        succeeded = output_write(options, &subject, path, log);
    }
    analysis_free(&analysis);
    if (succeeded && path && !options->output_path)
        console_print_path(path);
    return succeeded ? verdict : STATUS_FAILED;
}

ExitStatus job_run(const Options *options, Log *log) {
    Arena storage = {0};
    const char *path = choose_path(options, &storage);
    ExitStatus status = STATUS_USAGE;
    if (path && overwrites_an_input(options, path))
        log_record_error(log, NOWHERE,
                         "-o %s names an input, which would be lost; choose another file", path);
    else
        status = produce(options, path, log);
    arena_free(&storage);
    return status;
}
