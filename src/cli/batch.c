#include "cli/batch.h"

#include "cli/batch_plan.h"
#include "cli/cleanup.h"
#include "cli/console.h"
#include "cli/destination.h"
#include "cli/job.h"
#include "render/index_page.h"

#include <pthread.h>
#include <stdatomic.h>
#include <unistd.h>

typedef struct {
    ExitStatus status;
    Writer entry; /* its part of the index */
    Log log;
} Outcome;

/* Each outcome is written by the one thread that claimed its item. */
typedef struct {
    Options options;
    BatchPlan plan;
    Outcome *outcomes;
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

static void produce(const Options *options, const BatchItem *item, Outcome *outcome) {
    Job job = {{&item->path, 1, item->base_path}, item->output_path, &outcome->entry};
    outcome->status = job_perform(&job, options, &outcome->log);
    if (outcome->status == STATUS_FAILED)
        index_write_failure(input_name(item->path), outcome->log.error, &outcome->entry);
}

static void *work(void *context) {
    Batch *batch = context;
    for (size_t i; (i = batch->claimed++) < batch->plan.items.count;) {
        produce(&batch->options, &batch->plan.items.items[i], &batch->outcomes[i]);
        batch->finished++;
        show_progress(batch);
    }
    return NULL;
}

static size_t count_threads(const Batch *batch) {
    /* The first picture to show a function settles its colour, so the order must be fixed. */
    if (batch->options.keeps_palette)
        return 1;
    long cores = sysconf(_SC_NPROCESSORS_ONLN);
    size_t count = cores > 1 ? (size_t)cores : 1;
    count = count < CLEANUP_CAPACITY ? count : CLEANUP_CAPACITY;
    return count < batch->plan.items.count ? count : batch->plan.items.count;
}

/* This thread works too, so the batch is finished even if no other can be started. */
static void work_on_all_cores(Batch *batch) {
    pthread_t helpers[CLEANUP_CAPACITY];
    size_t wanted = count_threads(batch);
    size_t started = 0;
    while (started + 1 < wanted && pthread_create(&helpers[started], NULL, work, batch) == 0)
        started++;
    work(batch);
    while (started)
        pthread_join(helpers[--started], NULL);
    meter_report(&batch->meter, NULL, 0, 0);
}

static void collect(Outcome *outcome, IndexPage *page) {
    bool failed = outcome->status == STATUS_FAILED;
    write_slice(failed ? &page->failures : &page->cards, writer_contents(&outcome->entry));
    page->card_count += !failed;
    page->failure_count += failed;
    page->over_budget_count += outcome->status == STATUS_OVER_BUDGET;
    console_print_log(&outcome->log);
    log_free(&outcome->log);
    writer_free(&outcome->entry);
}

static ExitStatus conclude(Batch *batch, Log *log) {
    IndexPage page = {.title = batch->options.picture.title};
    for (size_t i = 0; i < batch->plan.items.count; i++)
        collect(&batch->outcomes[i], &page);
    Destination destination;
    bool succeeded = destination_open(&destination, batch->plan.index_path, log);
    if (succeeded) {
        index_write_page(&page, &destination.writer);
        succeeded = destination_commit(&destination, log);
    }
    destination_close(&destination);
    writer_free(&page.cards);
    writer_free(&page.failures);
    if (succeeded && isatty(STDOUT_FILENO))
        console_print_path(batch->plan.index_path);
    if (!succeeded || page.failure_count)
        return STATUS_FAILED;
    return page.over_budget_count ? STATUS_OVER_BUDGET : STATUS_DONE;
}

ExitStatus batch_run(const Options *options, Log *log) {
    Batch batch = {.options = *options,
                   .shows_progress = isatty(STDERR_FILENO),
                   .meter_lock = PTHREAD_MUTEX_INITIALIZER,
                   .meter = meter_start()};
    batch.options.read.progress = (Progress){report_reading, &batch};
    ExitStatus status = batch_plan_make(&batch.plan, options, log);
    if (status == STATUS_DONE) {
        batch.outcomes = NEW_ZEROED(Outcome, batch.plan.items.count);
        work_on_all_cores(&batch);
        status = conclude(&batch, log);
    }
    free(batch.outcomes);
    batch_plan_free(&batch.plan);
    return status;
}
