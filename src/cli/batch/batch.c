#include "cli/batch/batch.h"

#include "cli/batch/plan.h"
#include "cli/console.h"
#include "cli/cores.h"
#include "cli/files/cleanup.h"
#include "cli/files/destination.h"
#include "cli/job.h"
#include "cli/outputs.h"
#include "render/index_page.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

/* Each item's entry and log are written by the one thread that claimed it. */
typedef struct {
    Options options;
    BatchPlan plan;
    IndexEntry *entries;
    Log *logs;
    atomic_size_t claimed, finished;
    bool shows_progress;
    pthread_mutex_t meter_lock;
    Meter meter;
} Batch;

static void show_progress(Batch *batch) {
    if (!batch->shows_progress)
        return;
    pthread_mutex_lock(&batch->meter_lock);
    meter_count_files(&batch->meter, batch->finished, batch->plan.items.count);
    pthread_mutex_unlock(&batch->meter_lock);
}

/* A Progress callback, so that the meter appears even while every thread has a long file. */
static void report_reading(void *batch, const char *name, uint64_t done, uint64_t size) {
    (void)name, (void)done, (void)size;
    show_progress(batch);
}

/* An SVG that is opened from the index says which file it shows, and leads back. */
static void name_picture(PictureOptions *picture, const BatchItem *item, Arena *storage) {
    picture->listed_as = input_name(item->path);
    Slice text = slice_of(picture->listed_as);
    if (item->base_path)
        text = arena_format(storage, "%s against %s", text.data, item->base_path);
    if (picture->subtitle)
        text = arena_format(storage, "%s · %s", text.data, picture->subtitle);
    picture->subtitle = text.data;
}

static ExitStatus draw(const Options *options, const BatchItem *item, IndexEntry *entry, Log *log) {
    Options own = *options;
    if (options->output == output_find("svg"))
        name_picture(&own.picture, item, &log->storage);
    Job job = {{&item->path, 1, item->base_path}, item->output_path, entry, item->missing_partner};
    return job_perform(&job, &own, log);
}

/* A profile that only the base has may be that of a benchmark that crashed, so no budget passes
 * without both sides. */
static void produce(const Options *options, const BatchItem *item, IndexEntry *entry, Log *log) {
    Place place = {input_name(item->path), 0};
    const char *missing = item->missing_partner;
    if (missing && options->budgets.count)
        log_record_error(log, place,
                         "there is no %s to compare it with, so the budget cannot be judged",
                         missing);
    else if (missing)
        log_warning(log, place, "there is no %s, so it is not compared", missing);
    if (!log_failed(log) && item->has_vanished) {
        *entry = index_entry_of_absence(ENTRY_VANISHED, place.file, ARRAY_LAST(log->warnings));
    } else if (log_failed(log) || draw(options, item, entry, log) == STATUS_FAILED) {
        index_entry_free(entry);
        *entry = index_entry_of_absence(ENTRY_FAILED, place.file, log->error);
    }
}

static void *work(void *context) {
    Batch *batch = context;
    for (size_t i; (i = batch->claimed++) < batch->plan.items.count;) {
        produce(&batch->options, &batch->plan.items.items[i], &batch->entries[i], &batch->logs[i]);
        batch->finished++;
        show_progress(batch);
    }
    return NULL;
}

static size_t most_threads(const Batch *batch) {
    /* The first picture to show a function settles its colour, so the order must be fixed. */
    if (batch->options.keeps_palette)
        return 1;
    return batch->plan.items.count < CLEANUP_CAPACITY ? batch->plan.items.count : CLEANUP_CAPACITY;
}

static void work_on_all_cores(Batch *batch) {
    cores_share_work(work, batch, most_threads(batch));
    meter_report(&batch->meter, NULL, 0, 0);
}

static bool write_index(const Batch *batch, Log *log) {
    Destination destination;
    bool succeeded = destination_open(&destination, batch->plan.index_path, log);
    if (succeeded) {
        index_write_page(batch->options.picture.title, batch->entries, batch->plan.items.count,
                         &destination.writer);
        succeeded = destination_commit(&destination, log);
    }
    destination_close(&destination);
    return succeeded;
}

static ExitStatus conclude(Batch *batch, Log *log) {
    bool has_index = write_index(batch, log);
    EntryKind worst = ENTRY_DRAWN;
    for (size_t i = 0; i < batch->plan.items.count; i++) {
        worst = batch->entries[i].kind < worst ? batch->entries[i].kind : worst;
        console_print_log(&batch->logs[i]);
        log_free(&batch->logs[i]);
        index_entry_free(&batch->entries[i]);
    }
    if (has_index && isatty(STDOUT_FILENO))
        console_print_path(batch->plan.index_path);
    if (!has_index || worst == ENTRY_FAILED)
        return STATUS_FAILED;
    return worst == ENTRY_OVER_BUDGET ? STATUS_OVER_BUDGET : STATUS_DONE;
}

ExitStatus batch_run(const Options *options, Log *log) {
    Batch batch = {.options = *options,
                   .shows_progress = isatty(STDERR_FILENO),
                   .meter_lock = PTHREAD_MUTEX_INITIALIZER,
                   .meter = meter_start()};
    batch.options.read.progress = (Progress){report_reading, &batch};
    ExitStatus status = batch_plan_make(&batch.plan, options, log);
    if (status == STATUS_DONE) {
        batch.entries = NEW_ZEROED(IndexEntry, batch.plan.items.count);
        batch.logs = NEW_ZEROED(Log, batch.plan.items.count);
        work_on_all_cores(&batch);
        status = conclude(&batch, log);
    }
    free(batch.entries);
    free(batch.logs);
    batch_plan_free(&batch.plan);
    return status;
}
