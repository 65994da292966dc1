/* A random run is written in each format that has timestamps, and read back. */
#include "read/range.h"
#include "support/binary_logs.h"
#include "support/load.h"
#include "support/random.h"
#include "view/chart.h"

#include <inttypes.h>

enum { SEEDS = 25, THREADS = 3, FUNCTIONS = 6, DEEPEST = 7, MOST_STEPS = 400 };

#define XRAY_EPOCH UINT64_C(1798908274748195261)

/* A thread has just entered or left a function. */
typedef struct {
    uint32_t thread, function;
    bool is_entry;
    uint64_t time, duration;
    char stack[DEEPEST + 1]; /* a byte for each function */
} Step;

typedef struct {
    Step steps[MOST_STEPS];
    size_t count;
    Range range;
    bool per_thread;
    const char *flags;
} Trace;

static void add_thread(Trace *trace, Random *random, uint32_t thread) {
    Step step = {.thread = thread, .time = thread == 1 ? 0 : random_below(random, 5000)};
    size_t depth = 0;
    for (int64_t left = 2 + (int64_t)random_below(random, 100); left > 0 || depth; left--) {
        step.is_entry = !depth || (left > 0 && depth < DEEPEST && random_below(random, 2));
        step.function = step.is_entry ? 1 + (uint32_t)random_below(random, FUNCTIONS)
                                      : (uint32_t)step.stack[--depth];
        step.stack[depth] = (char)(step.is_entry ? step.function : 0);
        depth += step.is_entry;
        step.duration = 1 + random_below(random, random_below(random, 300) ? 900 : 1ULL << 33);
        trace->steps[trace->count++] = step;
        step.time += step.duration;
    }
}

/* The first thread runs from time 0, and every range holds its first step's end. */
static void make_trace(Trace *trace, uint64_t seed) {
    Random random = {seed};
    *trace = (Trace){.range.end = UINT64_MAX, .per_thread = seed % 2};
    for (uint32_t thread = 1; thread <= THREADS; thread++)
        add_thread(trace, &random, thread);
    trace->flags = trace->per_thread ? "--per-thread" : "";
    if (seed % 3 == 0) {
        const Step *inner = &trace->steps[1];
        while (!inner->is_entry && inner + 1 < trace->steps + trace->count)
            inner++;
        trace->range = (Range){inner->time - inner->time / 2, inner->time + 20000};
        trace->flags = format_text("%s --start %s --end %s", trace->flags,
                                   number_plain(trace->range.start, 9).text,
                                   number_plain(trace->range.end, 9).text);
    }
}

typedef uint64_t Weight(const Step *step, Range range);

static uint64_t one_tick(const Step *step, Range range) {
    return range_holds(range, step->time);
}

static uint64_t period(const Step *step, Range range) {
    return range_holds(range, step->time) ? step->duration : 0;
}

static uint64_t one_call(const Step *step, Range range) {
    return step->is_entry && range_holds(range, step->time);
}

static uint64_t overlap(const Step *step, Range range) {
    uint64_t start = step->time > range.start ? step->time : range.start;
    uint64_t end =
        step->time + step->duration < range.end ? step->time + step->duration : range.end;
    return *step->stack && end > start ? end - start : 0;
}

typedef struct {
    const char *flags, *thread_kind, *root;
    Weight *weight;
} Variant;

static const char *expected_stacks(const Trace *trace, Variant variant) {
    Writer lines = {0};
    for (const Step *step = trace->steps; step < trace->steps + trace->count; step++) {
        if (trace->per_thread)
            write_format(&lines, "%s %u;", variant.thread_kind, step->thread);
        write_text(&lines, variant.root);
        for (const char *function = step->stack; *function; function++)
            write_format(&lines, "#%d;", *function);
        write_format(&lines, " %" PRIu64 "\n", variant.weight(step, trace->range));
    }
    Analysis merged = load_text("--from folded", copy_text(writer_contents(&lines)));
    const char *text = folded_text(&merged);
    analysis_free(&merged);
    writer_free(&lines);
    return text;
}

static void expect_stacks(const Trace *trace, const char *path, Variant variant) {
    Analysis analysis;
    cr_assert(try_load(&analysis, format_text("%s %s", trace->flags, variant.flags), path));
    expect_lines(folded_text(&analysis), expected_stacks(trace, variant));
    analysis_free(&analysis);
}

static Chart load_chart(const Trace *trace, const char *path) {
    Analysis analysis;
    cr_assert(try_load(&analysis, format_text("%s --flamechart", trace->flags), path));
    Subject subject = analysis_subject(&analysis);
    Chart chart = chart_build(&subject, (ChartOptions){0});
    uint64_t total = 0;
    for (const Lane *lane = chart.lanes.items; lane < chart.lanes.items + chart.lanes.count; lane++)
        for (size_t i = 0; i < lane->calls.count; i++)
            total += lane->calls.items[i].depth ? 0 : lane->calls.items[i].total;
    cr_expect(chart.is_timed && total == subject_total(&subject));
    analysis_free(&analysis);
    return chart;
}

static void expect_samples(const Trace *trace, const char *path, Variant variant) {
    expect_stacks(trace, path, variant);
    Chart chart = load_chart(trace, path);
    chart_free(&chart);
}

Test(trace, as_an_eventlog) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        static Trace trace;
        make_trace(&trace, seed);
        EventWriter log = {0};
        for (const Step *step = trace.steps; step < trace.steps + trace.count; step++) {
            event_add_sample(&log, step->time, step->thread, step->stack);
            if (step->duration % 5 == 0)
                event_add(&log, EVENT_FILLER, 0, SLICE("\xFF\xFF\xFF"), 0);
            if (step->duration % 31 == 0)
                event_end_block(&log);
        }
        for (uint32_t id = 1; id <= FUNCTIONS; id++)
            event_add_centre(&log, id, format_text("#%u", id));
        expect_samples(&trace, event_save(&log), (Variant){"", "capability", "MAIN;", one_tick});
    }
}

Test(trace, as_perf_script) {
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        static Trace trace;
        make_trace(&trace, seed);
        Writer text = {0};
        for (const Step *step = trace.steps; step < trace.steps + trace.count; step++) {
            write_format(&text, "my app 9/%u [001] %s: %10" PRIu64 " cycles:u: \n", step->thread,
                         number_plain(step->time * 10 + 5000000000001, 10).text, step->duration);
            for (size_t i = strlen(step->stack); i--;)
                write_format(&text, "\t    55a0%zx #%d+0x1f (/opt/app)\n", i, step->stack[i]);
            write_byte(&text, '\n');
        }
        expect_samples(&trace, write_bytes("in", writer_contents(&text)),
                       (Variant){"", "thread", "my_app;", period});
        writer_free(&text);
    }
}

/* The chart has each call, in order, at its very time. */
static void expect_every_call(const Trace *trace, const Chart *chart) {
    size_t seen[THREADS + 1] = {0};
    for (const Step *step = trace->steps; step < trace->steps + trace->count; step++) {
        if (!step->is_entry)
            continue;
        const Step *exit = step;
        while (strlen(exit->stack) >= strlen(step->stack))
            exit++;
        const Spans *calls = &chart->lanes.items[step->thread - 1].calls;
        cr_assert_lt(seen[step->thread], calls->count);
        Span call = calls->items[seen[step->thread]++];
        cr_assert(call.start == step->time && call.width == exit->time - step->time &&
                  call.depth + 1 == strlen(step->stack));
    }
    for (size_t thread = 1; thread <= THREADS; thread++)
        cr_expect_eq(seen[thread], chart->lanes.items[thread - 1].calls.count);
}

static void expect_calls(const Trace *trace, const char *path) {
    expect_stacks(trace, path, (Variant){"", "thread", "", overlap});
    expect_stacks(trace, path, (Variant){"--entries", "thread", "", one_call});
    Chart chart = load_chart(trace, path);
    if (!*trace->flags)
        expect_every_call(trace, &chart);
    chart_free(&chart);
}

Test(trace, as_xray_logs) {
    static const XrayKind kinds[2][2] = {{XRAY_EXIT, XRAY_TAIL_EXIT},
                                         {XRAY_ENTER, XRAY_ENTER_WITH_ARGUMENT}};
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        static Trace trace;
        make_trace(&trace, seed);
        ThreadRecord records[MOST_STEPS];
        size_t count = 0;
        for (uint32_t thread = THREADS; thread; thread--) /* the earliest writes last */
            for (const Step *step = trace.steps; step < trace.steps + trace.count; step++)
                if (step->thread == thread)
                    records[count++] = (ThreadRecord){thread,
                                                      {XRAY_EPOCH + step->time, step->function,
                                                       kinds[step->is_entry][step->duration % 2]}};
        expect_calls(&trace, xray_save_basic(records, count, 1000000000));
        expect_calls(&trace, xray_save_ring(records, count, seed));
    }
}
