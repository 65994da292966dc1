/* Chrome's trace event format, for Perfetto and chrome://tracing: a complete event per call. */
#include "base/escape.h"
#include "report/report.h"
#include "view/chart.h"

/* Times are in microseconds. */
enum { NANOSECOND_DECIMALS = 3 };

typedef struct {
    const Subject *subject;
    Writer *out;
    Chart chart;
    uint64_t scale; /* a position in the chart times this is a time, with so many decimals */
    unsigned decimals;
    const char *caveat; /* about those times, or NULL */
    Slice *openings;    /* by frame: its events up to their times; empty until needed */
    Writer unit;        /* as a JSON string */
    Writer scratch;
    Arena storage;
} Tracer;

static void choose_clock(Tracer *tracer) {
    const Measure *measure = subject_measure(tracer->subject);
    tracer->scale = 1;
    tracer->decimals = NANOSECOND_DECIMALS;
    if (tracer->chart.is_timed)
        return;
    if (measure->quantity == QUANTITY_TIME && measure->amount >= 1 &&
        measure->amount * (double)tracer->chart.width < (double)MAX_COST) {
        tracer->scale = (uint64_t)(measure->amount + 0.5);
        tracer->caveat = "There are no timestamps: lengths are true, but the order is the input's.";
        return;
    }
    tracer->decimals = measure->decimals;
    tracer->caveat = "There are no timestamps: a microsecond stands for one unit of cost.";
}

static void write_header(const Tracer *tracer) {
    const Profile *profile = tracer->subject->profile;
    Writer *out = tracer->out;
    Writer notices = {0};
    write_text(&notices, tracer->caveat ? tracer->caveat : "");
    for (size_t i = 0; i < profile->notices.count; i++)
        write_format(&notices, " %s", profile->notices.items[i].data);
    write_text(out, "{\"otherData\":{\"notices\":");
    write_json_string(out, slice_trim(writer_contents(&notices)));
    write_text(out,
               "},\n\"traceEvents\":[\n"
               "{\"ph\":\"M\",\"name\":\"process_name\",\"pid\":1,\"tid\":1,\"args\":{\"name\":");
    write_json_string(out, profile->program);
    write_text(out, "}}");
    writer_free(&notices);
}

static Slice opening_of(Tracer *tracer, FrameId frame) {
    if (!tracer->openings[frame].size) {
        Writer *text = &tracer->scratch;
        text->size = 0;
        write_text(text, ",\n{\"ph\":\"X\",\"name\":");
        write_json_string(text, tracer->subject->names->items[frame].shown);
        write_text(text, ",\"pid\":1,\"tid\":");
        tracer->openings[frame] = arena_copy(&tracer->storage, writer_contents(text));
    }
    return tracer->openings[frame];
}

static void write_call(Tracer *tracer, size_t thread, const Span *call) {
    Writer *out = tracer->out;
    uint64_t start = tracer->chart.origin + call->start;
    write_slice(out, opening_of(tracer, call->frame));
    write_integer(out, thread);
    write_text(out, ",\"ts\":");
    write_numeral(out, number_plain(start * tracer->scale, tracer->decimals));
    write_text(out, ",\"dur\":");
    write_numeral(out, number_plain(call->width * tracer->scale, tracer->decimals));
    write_text(out, ",\"args\":{");
    write_slice(out, writer_contents(&tracer->unit));
    write_byte(out, ':');
    write_numeral(out, measure_plain(subject_measure(tracer->subject), call->total));
    write_text(out, "}}");
}

static void write_lane(Tracer *tracer, size_t thread, const ChartLane *lane) {
    Writer *out = tracer->out;
    write_text(out, ",\n{\"ph\":\"M\",\"name\":\"thread_name\",\"pid\":1,\"tid\":");
    write_integer(out, thread);
    write_text(out, ",\"args\":{\"name\":");
    Slice unnamed = tracer->chart.is_timed ? SLICE("main") : SLICE("in input order");
    write_json_string(out, lane->name.size ? lane->name : unnamed);
    write_text(out, "}}");
    for (size_t i = 0; i < lane->calls.count; i++)
        write_call(tracer, thread, &lane->calls.items[i]);
}

void report_trace(const Report *report, Writer *out) {
    Tracer tracer = {.subject = report->subject,
                     .out = out,
                     .chart = chart_build(report->subject, report->reverse),
                     .openings = NEW_ZEROED(Slice, report->subject->names->count)};
    write_json_string(&tracer.unit, slice_of(subject_measure(report->subject)->unit));
    choose_clock(&tracer);
    write_header(&tracer);
    for (size_t lane = 0; lane < tracer.chart.lanes.count; lane++)
        write_lane(&tracer, lane + 1, &tracer.chart.lanes.items[lane]);
    write_text(out, "\n]}\n");
    arena_free(&tracer.storage);
    writer_free(&tracer.scratch);
    writer_free(&tracer.unit);
    free(tracer.openings);
    chart_free(&tracer.chart);
}
