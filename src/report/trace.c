/* Chrome's trace event format, for Perfetto and chrome://tracing: a complete event per call. */
#include "io/json.h"
#include "report/report.h"
#include "view/chart.h"
#include "view/figures.h"
#include "view/totals.h"

/* Times are in microseconds. */
enum { NANOSECOND_DECIMALS = 3 };

typedef struct {
    const Subject *subject;
    JsonWriter json;
    Chart chart;
    uint64_t scale; /* a position in the chart times this is a time, with so many decimals */
    unsigned decimals;
    const char *caveat; /* about those times, or NULL */
    Slice *openings;    /* by frame: its events up to their thread; empty until needed */
    Slice before_start, before_duration, before_cost;
    Writer scratch;
    Arena storage;
} Tracer;

static void choose_clock(Tracer *tracer) {
    const Metric *metric = subject_metric(tracer->subject);
    tracer->scale = 1;
    tracer->decimals = NANOSECOND_DECIMALS;
    if (tracer->chart.is_timed)
        return;
    if (metric->quantity == QUANTITY_TIME && metric->amount >= 1 &&
        metric->amount * (double)tracer->chart.width < (double)MAX_COST) {
        tracer->scale = (uint64_t)(metric->amount + 0.5);
        tracer->caveat = "There are no timestamps: lengths are true, but the order is the input's.";
        return;
    }
    tracer->decimals = metric->decimals;
    tracer->caveat = "There are no timestamps: a microsecond stands for one unit of cost.";
}

static void write_notices(Tracer *tracer) {
    const Profile *profile = tracer->subject->profile;
    Writer notices = {0};
    write_text(&notices, tracer->caveat ? tracer->caveat : "");
    for (size_t i = 0; i < profile->notices.count; i++)
        if (subject_shows_notice(tracer->subject, &profile->notices.items[i]))
            write_format(&notices, " %s", profile->notices.items[i].text.data);
    if (totals_caveat(tracer->subject))
        write_format(&notices, " %s.", totals_caveat(tracer->subject));
    json_open(&tracer->json, "otherData", '{');
    json_put_slice(&tracer->json, "notices", slice_trim(writer_contents(&notices)));
    json_close(&tracer->json, '}');
    writer_free(&notices);
}

static void open_event(JsonWriter *json, const char *phase, Slice name) {
    json_break(json);
    json_open(json, NULL, '{');
    json_put_slice(json, "ph", slice_of(phase));
    json_put_slice(json, "name", name);
    json_put_integer(json, "pid", 1);
}

static void write_naming(JsonWriter *json, Slice event, size_t thread, Slice name) {
    open_event(json, "M", event);
    json_put_integer(json, "tid", thread);
    json_open(json, "args", '{');
    json_put_slice(json, "name", name);
    json_close(json, '}');
    json_close(json, '}');
}

/* A writer of pieces that follow some other value. */
static JsonWriter start_piece(Tracer *tracer) {
    return (JsonWriter){.out = &tracer->scratch, .needs_comma = true};
}

static Slice take_piece(Tracer *tracer) {
    Slice piece = arena_copy(&tracer->storage, writer_contents(&tracer->scratch));
    tracer->scratch.size = 0;
    return piece;
}

/* What lies between a call's figures is spelled once, which saves a fifth of the instructions. */
static void prepare_pieces(Tracer *tracer) {
    JsonWriter json = start_piece(tracer);
    json_start_value(&json, "ts");
    tracer->before_start = take_piece(tracer);
    json_start_value(&json, "dur");
    tracer->before_duration = take_piece(tracer);
    json_open(&json, "args", '{');
    json_put_key(&json, slice_of(subject_metric(tracer->subject)->unit));
    tracer->before_cost = take_piece(tracer);
}

static Slice opening_of(Tracer *tracer, FrameId frame) {
    if (!tracer->openings[frame].size) {
        JsonWriter json = start_piece(tracer);
        open_event(&json, "X", tracer->subject->names->items[frame].shown);
        json_start_value(&json, "tid");
        tracer->openings[frame] = take_piece(tracer);
    }
    return tracer->openings[frame];
}

static void write_call(Tracer *tracer, size_t thread, const Span *call) {
    Writer *out = tracer->json.out;
    uint64_t start = tracer->chart.origin + call->start;
    write_slice(out, opening_of(tracer, call->frame));
    write_integer(out, thread);
    write_slice(out, tracer->before_start);
    write_numeral(out, number_plain(start * tracer->scale, tracer->decimals));
    write_slice(out, tracer->before_duration);
    write_numeral(out, number_plain(call->width * tracer->scale, tracer->decimals));
    write_slice(out, tracer->before_cost);
    write_numeral(out, figure_plain(subject_metric(tracer->subject), call->total));
    write_text(out, "}}");
}

static void write_lane(Tracer *tracer, size_t thread, const Lane *lane) {
    Slice unnamed = tracer->chart.is_timed ? SLICE("main") : SLICE("in input order");
    write_naming(&tracer->json, SLICE("thread_name"), thread,
                 lane->name.size ? lane->name : unnamed);
    for (size_t i = 0; i < lane->calls.count; i++)
        write_call(tracer, thread, &lane->calls.items[i]);
}

/* An instant event, of global scope. */
static void write_marker(JsonWriter *json, const Marker *marker) {
    open_event(json, "i", marker->text);
    json_put_integer(json, "tid", 1);
    json_put_numeral(json, "ts", number_plain(marker->time, NANOSECOND_DECIMALS));
    json_put_text(json, "s", "g");
    json_close(json, '}');
}

static void write_events(Tracer *tracer) {
    JsonWriter *json = &tracer->json;
    json_break(json);
    json_open(json, "traceEvents", '[');
    write_naming(json, SLICE("process_name"), 1, tracer->subject->profile->program);
    for (size_t lane = 0; lane < tracer->chart.lanes.count; lane++)
        write_lane(tracer, lane + 1, &tracer->chart.lanes.items[lane]);
    const Profile *profile = tracer->subject->profile;
    for (size_t i = 0; tracer->chart.is_timed && i < profile->markers.count; i++)
        write_marker(json, &profile->markers.items[i]);
    json_break(json);
    json_close(json, ']');
}

void report_trace(const Report *report, Writer *out) {
    Tracer tracer = {.subject = report->subject,
                     .json = {.out = out},
                     .chart = chart_build(report->subject, (ChartOptions){report->reverse}),
                     .openings = NEW_ZEROED(Slice, report->subject->names->count)};
    prepare_pieces(&tracer);
    choose_clock(&tracer);
    json_open(&tracer.json, NULL, '{');
    write_notices(&tracer);
    write_events(&tracer);
    json_close(&tracer.json, '}');
    write_byte(out, '\n');
    arena_free(&tracer.storage);
    writer_free(&tracer.scratch);
    free(tracer.openings);
    chart_free(&tracer.chart);
}
