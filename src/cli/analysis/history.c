#include "cli/analysis/history.h"

#include "cli/analysis/censuses.h"
#include "cli/analysis/inputs.h"
#include "cli/console.h"
#include "cli/cores.h"
#include "transform/match.h"
#include "transform/transfer.h"

#include <pthread.h>
#include <stdatomic.h>

/* Pairing takes a tenth of the time, one run at once, so more threads would only hold memory. */
enum { MOST_THREADS = 12 };

/* All but `claimed` is for the thread whose turn it is. */
typedef struct {
    History *history;
    ReadOptions reading;
    Matcher matcher;
    atomic_size_t claimed;
    size_t turn;
    pthread_mutex_t lock;
    pthread_cond_t turn_ended;
    Meter meter;
} Pass;

/* The wanted run comes first, so that frames have its source spans, and then its neighbours. */
static RunId run_at_turn(const History *history, size_t turn) {
    return (RunId)(turn <= history->wanted ? history->wanted - turn : turn);
}

static bool is_of_kind(const Profile *run, const Profile *kind) {
    bool is_same = run->advice == kind->advice && run->columns.count == kind->columns.count;
    for (size_t i = 0; is_same && i < run->columns.count; i++) {
        const Column *column = run->columns.items[i];
        const Column *other = profile_column(kind, column->metric->id, 0);
        is_same = other && !other->total == !column->total;
    }
    return is_same;
}

static size_t find_kind(History *history, const Profile *run) {
    for (size_t i = 0; i < history->kinds.count; i++)
        if (is_of_kind(run, &history->kinds.items[i]))
            return i;
    Profile kind = profile_new();
    kind.advice = run->advice;
    for (size_t i = 0; i < run->columns.count; i++)
        profile_add_column(&kind, run->columns.items[i]->metric, 0)->total =
            run->columns.items[i]->total;
    ARRAY_PUSH(history->kinds, kind);
    return history->kinds.count - 1;
}

/* A run's moments have no place among runs, and only the shown one has room for its notices. */
static void strip(Profile *run, bool is_shown) {
    while (run->tracks.count)
        free(ARRAY_POP(run->tracks).samples.items);
    run->markers.count = run->heap_sizes.count = 0;
    run->clock = NULL;
    profile_drop_findings(run);
    if (!is_shown) {
        run->notices.count = 0;
        run->loss = NULL;
    }
}

static void add_run(Pass *pass, Profile *run, RunId id) {
    History *history = pass->history;
    RunRecord *record = &history->records[id];
    record->kind = find_kind(history, run);
    record->is_partial = run->loss != NULL;
    strip(run, history->shown == RUN_NONE);
    if (!likeness_level(&history->likeness, run, input_name(history->runs->items[id].path),
                        history->options, &record->log))
        return;
    if (history->shown == RUN_NONE)
        history->shown = id;
    bool by_name = history->likeness.folded_id != NULL;
    Names names = by_name ? names_new(&run->frames, &history->options->names) : (Names){0};
    FrameId *frames = match_frames(&pass->matcher, run, by_name ? &names : NULL);
    while (run->heaps.count)
        heap_free(&ARRAY_POP(run->heaps));
    profile_pack_columns(run);
    transfer_stacks(&history->profile, run, frames, id);
    free(frames);
    names_free(&names);
}

static bool read_run(const Pass *pass, Profile *run, RunId id) {
    const char *path = pass->history->runs->items[id].path;
    Log *log = &pass->history->records[id].log;
    Place place = {input_name(path), 0};
    const char *heap_path = pass->history->runs->items[id].heap_path;
    if (!inputs_read(run, (const char *[]){path, heap_path}, heap_path ? 2 : 1, &pass->reading,
                     log))
        return false;
    if (run->runs.count > 1)
        return LOG_ERROR(log, place, "--trend takes plain profiles, not stacks with two counts");
    if (!censuses_choose_for_filters(run, pass->history->options))
        return LOG_ERROR(log, place, "the total is too large for 64 bits");
    return !run->heaps.count || spool_check(run->heaps.items[0].censuses, place, log);
}

static void *work(void *context) {
    Pass *pass = context;
    size_t count = pass->history->runs->count;
    for (size_t turn; (turn = pass->claimed++) < count;) {
        RunId id = run_at_turn(pass->history, turn);
        Profile run = profile_new();
        bool is_read = read_run(pass, &run, id);
        pthread_mutex_lock(&pass->lock);
        while (pass->turn != turn)
            pthread_cond_wait(&pass->turn_ended, &pass->lock);
        if (is_read)
            add_run(pass, &run, id);
        if (pass->history->options->read.progress.report)
            meter_count_files(&pass->meter, turn + 1, count);
        pass->turn++;
        pthread_cond_broadcast(&pass->turn_ended);
        pthread_mutex_unlock(&pass->lock);
        profile_free(&run);
    }
    return NULL;
}

static void forget_runs(History *history) {
    for (size_t run = 0; history->records && run < history->runs->count; run++)
        log_free(&history->records[run].log);
    free(history->records);
    while (history->kinds.count)
        profile_free(&ARRAY_POP(history->kinds));
    profile_free(&history->profile);
}

void history_read(History *history) {
    size_t count = history->runs->count;
    forget_runs(history);
    history->profile = profile_new();
    history->shown = RUN_NONE;
    history->records = NEW_ZEROED(RunRecord, count);
    history->likeness.is_stale = false;
    Pass pass = {.history = history,
                 .reading = history->options->read,
                 .matcher = {.paired = &history->profile.frames},
                 .lock = PTHREAD_MUTEX_INITIALIZER,
                 .turn_ended = PTHREAD_COND_INITIALIZER,
                 .meter = meter_start()};
    pass.reading.max_samples = 0;
    pass.reading.at = NULL;
    pass.reading.progress = (Progress){0};
    cores_share_work(work, &pass, count < MOST_THREADS ? count : MOST_THREADS);
    meter_report(&pass.meter, NULL, 0, 0);
    matcher_free(&pass.matcher);
}

void history_free(History *history) {
    forget_runs(history);
    free(history->kinds.items);
    likeness_free(&history->likeness);
}
