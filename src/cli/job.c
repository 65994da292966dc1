#include "cli/job.h"

#include "cli/budget.h"
#include "cli/console.h"
#include "cli/files/guard.h"
#include "cli/outputs.h"

#include <unistd.h>

static bool write_output(const Job *job, const Options *options, const Analysis *analysis,
                         const Verdicts *verdicts, Log *log) {
    Subject subject = analysis_subject(analysis);
    Writer preview = {0};
    bool succeeded =
        output_write(options, &subject, job->output_path, job->entry ? &preview : NULL, log);
    if (succeeded && job->entry) {
        Card card = {.subject = &subject,
                     .path = input_name(job->sources.paths[0]),
                     .base_path = job->sources.base_path,
                     .file_name = strrchr(job->output_path, '/') + 1,
                     .preview = writer_contents(&preview),
                     .verdicts = verdicts,
                     .missing_base = job->missing_base};
        *job->entry = index_entry_of_card(&card);
    }
    writer_free(&preview);
    return succeeded;
}

ExitStatus job_perform(const Job *job, const Options *options, Log *log) {
    Analysis analysis;
    Verdicts verdicts = {0};
    ExitStatus status =
        analysis_load(&analysis, &job->sources, options, log)
            ? budget_judge(&verdicts, &analysis, options, job->sources.paths[0], log)
            : STATUS_FAILED;
    if (status != STATUS_FAILED && !write_output(job, options, &analysis, &verdicts, log))
        status = STATUS_FAILED;
    if (analysis.has_gaps)
        status = STATUS_FAILED;
    free(verdicts.items);
    analysis_free(&analysis);
    return status;
}

/* An image is of no use on a terminal, so it goes beside the input. NULL is standard output. */
static const char *choose_path(const Options *options, Arena *storage) {
    if (options->output_path || !options->output->draw || !isatty(STDOUT_FILENO))
        return options->output_path;
    Slice input = slice_of(options->files.items[0]);
    while (slice_ends_with(input, "/")) /* a build's folder */
        input.size--;
    bool lacks_name = options->trend || slice_is(input, "-") || slice_starts_with(input, "/dev/") ||
                      slice_ends_with(input, ".") || !input.size;
    return arena_format(storage, "%.*s.%s", SLICE_ARGS(lacks_name ? SLICE("ghcflame") : input),
                        options->output->extension)
        .data;
}

static bool may_write(const Options *options, const char *path, Log *log) {
    if (!path || strcmp(path, "-") == 0)
        return true;
    Guard guard = guard_new(options);
    for (size_t i = 0; i < options->files.count; i++)
        guard_add_input(&guard, options->files.items[i]);
    const char *objection = guard_objection(&guard, path, options->output);
    guard_free(&guard);
    return !objection ||
           LOG_ERROR(log, NOWHERE, "-o %s names %s, which would be lost; choose another file", path,
                     objection);
}

ExitStatus job_run(const Options *options, Log *log) {
    Arena storage = {0};
    Job job = {{options->files.items, options->files.count, options->base_path},
               choose_path(options, &storage)};
    Meter meter = meter_start();
    Options metered = *options;
    if (isatty(STDERR_FILENO))
        metered.read.progress = (Progress){meter_report, &meter};
    ExitStatus status = STATUS_USAGE;
    if (may_write(options, job.output_path, log)) {
        status = job_perform(&job, &metered, log);
        if (status != STATUS_FAILED && job.output_path && !options->output_path)
            console_print_path(job.output_path);
    }
    arena_free(&storage);
    return status;
}
