#include "read/activity/findings.h"

#include "base/sort.h"
#include "base/utf8.h"

enum { LONGEST_QUOTE = 40 };

/* The time that all threads waited for one reason within spans of one name. */
typedef struct {
    FrameId span;
    Reason reason;
    uint64_t time;
    uint64_t excess; /* beyond what may be a main thread's wait for its workers */
} Wait;

/* Outside spans, the threads of one label are allowed to wait for up to the `allowance`. */
static Wait longest_wait(const Contexts *contexts, bool wants_contention, uint64_t allowance) {
    ARRAY(Keyed) order = {0};
    ARRAY_RESERVE(order, 1);
    for (ContextId id = 0; id < contexts->all.count; id++) {
        const Context *context = &contexts->all.items[id];
        if (context->waited && (!wants_contention || reason_texts[context->reason].is_contention))
            ARRAY_PUSH(order,
                       (Keyed){(uint64_t)context->span * REASON_COUNT + context->reason, id});
    }
    sort_keyed(order.items, order.count);
    Wait longest = {0};
    uint64_t sum = 0;
    uint64_t largest = 0;
    for (size_t i = 0; i < order.count; i++) {
        const Context *context = &contexts->all.items[order.items[i].id];
        if (!i || order.items[i].key != order.items[i - 1].key)
            sum = largest = 0;
        sum += context->waited;
        largest = context->waited > largest ? context->waited : largest;
        uint64_t allowed = largest < allowance ? largest : allowance;
        uint64_t excess = sum - (context->span == FRAME_NONE ? allowed : 0);
        if (excess > longest.excess)
            longest = (Wait){context->span, context->reason, sum, excess};
    }
    free(order.items);
    return longest;
}

static void write_cause(Writer *text, const Profile *profile, Wait wait) {
    write_text(text, reason_texts[wait.reason].phrase);
    if (wait.span != FRAME_NONE)
        write_format(
            text, " in “%.*s”",
            SLICE_ARGS(utf8_take_cells(profile->frames.items[wait.span].label, LONGEST_QUOTE)));
}

static Numeral share(uint64_t part, uint64_t whole) {
    return number_percent(part, whole, part < whole / 100 ? 1 : 0);
}

static Numeral duration(uint64_t nanoseconds) {
    return number_duration((double)nanoseconds);
}

/* A collection on one capability stops the others too, though they show as idle. */
static void write_collections(Writer *text, const Schedule *schedule) {
    const Totals *totals = &schedule->totals;
    uint64_t whole = schedule->running->total;
    bool is_serial = (Wide)totals->paused * whole > (Wide)totals->collecting * totals->elapsed;
    Numeral part =
        is_serial ? share(totals->paused, totals->elapsed) : share(totals->collecting, whole);
    write_format(text, "GC took %s of %s", part.text, duration(totals->elapsed).text);
    if (totals->longest_pause)
        write_format(text, "; longest pause %s", duration(totals->longest_pause).text);
}

/* Waiting is worth a mention if it leaves capabilities idle, and is more than a main thread's wait
 * for its workers. */
static void write_contention(Writer *text, const Schedule *schedule) {
    const Totals *totals = &schedule->totals;
    uint64_t idle = schedule->running->total - totals->busy - totals->collecting;
    Wait wait = longest_wait(&schedule->contexts, true, totals->elapsed);
    double threads = (double)wait.excess / (double)totals->elapsed;
    if (idle < schedule->running->total / 5 || threads < (wait.span == FRAME_NONE ? 0.5 : 0.25))
        return;
    write_format(text, "; threads waited %s ", duration(wait.time).text);
    write_cause(text, schedule->contexts.profile, wait);
}

static void report_running(const Schedule *schedule) {
    Profile *profile = schedule->contexts.profile;
    const Metric *metric = schedule->running->metric;
    Writer text = {0};
    if (schedule->has_collections)
        write_collections(&text, schedule);
    else
        write_format(&text, "Ran for %s", duration(schedule->totals.elapsed).text);
    size_t count = schedule->capabilities.count - 1;
    if (schedule->blocked) {
        write_format(&text, "; %zu %s %s busy", count, count == 1 ? "capability" : "capabilities",
                     share(schedule->totals.busy, schedule->running->total).text);
        if (!step_names_have_passes(schedule->contexts.names)) /* GHC's waits are for imports */
            write_contention(&text, schedule);
    }
    profile_finding(profile, metric, "%.*s", SLICE_ARGS(writer_contents(&text)));
    writer_free(&text);
    if (!schedule->blocked)
        profile_notice_about(profile, metric,
                             "Recorded without scheduler events, so threads are "
                             "not told apart and waiting counts too.");
    if (schedule->contexts.is_flat)
        profile_notice_about(
            profile, metric,
            "Spans overlap, so the latest to open has the time; record with a plain +RTS -l.");
    if (!schedule->has_collections)
        profile_notice_about(profile, metric, "No collection was recorded, so GC counts as %s.",
                             schedule->blocked ? "idle time" : "the program's time");
}

static bool has_wait_in_a_span(const Contexts *contexts) {
    for (const Context *at = contexts->all.items; at < ARRAY_END(contexts->all); at++)
        if (at->waited && at->span != FRAME_NONE)
            return true;
    return false;
}

static void report_blocked(const Schedule *schedule) {
    Profile *profile = schedule->contexts.profile;
    uint64_t total = schedule->blocked->total;
    Wait wait = longest_wait(&schedule->contexts, false, 0);
    Writer cause = {0};
    write_cause(&cause, profile, wait);
    if (wait.span == FRAME_NONE && has_wait_in_a_span(&schedule->contexts))
        write_text(&cause, " outside any span");
    profile_finding(profile, schedule->blocked->metric,
                    "Threads waited %s in all during %s; %s of it %.*s", duration(total).text,
                    duration(schedule->totals.elapsed).text, share(wait.time, total).text,
                    SLICE_ARGS(writer_contents(&cause)));
    writer_free(&cause);
}

static void report_limits(const Contexts *contexts, const Metric *metric) {
    static const char *const plurals[NAME_KINDS] = {"thread labels", "span names", "passes"};
    for (size_t kind = 0; kind < NAME_KINDS; kind++) {
        const Vocabulary *names = &contexts->names->of[kind];
        if (names->is_crowded)
            profile_notice_about(contexts->profile, metric,
                                 "There are over %s %s, so # stands for the numbers in them.",
                                 number_grouped(names->most_exact, 0).text, plurals[kind]);
    }
    if (contexts->is_cut)
        profile_notice_about(contexts->profile, metric,
                             "Spans more than %d deep, or in too many combinations, count for the "
                             "span around them.",
                             DEEPEST_CONTEXT);
}

void findings_report(const Schedule *schedule) {
    if (!schedule->running->total || !schedule->totals.elapsed)
        return;
    report_running(schedule);
    report_limits(&schedule->contexts, schedule->running->metric);
    if (schedule->blocked && schedule->blocked->total) {
        report_blocked(schedule);
        report_limits(&schedule->contexts, schedule->blocked->metric);
    }
}
