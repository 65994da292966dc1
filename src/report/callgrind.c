/* Callgrind's format, for KCachegrind and callgrind_annotate. Each column is an event. */
#include "base/escape.h"
#include "base/intern.h"
#include "report/adjacency.h"
#include "report/captions.h"
#include "report/report.h"
#include "view/figures.h"
#include "view/totals.h"

#include <ctype.h>

/* What is needed again each time that a function is mentioned. */
typedef struct {
    uint32_t file; /* counted from 1, so 0 until the first mention */
    uint64_t line;
} Position;

typedef struct {
    FrameId callee;
    uint64_t count;
} Call;

typedef struct {
    const Column *column;
    uint64_t *own; /* by frame */
} Event;

typedef struct {
    const Subject *subject;
    Writer *out;
    ARRAY(Event) events; /* the columns with cost, and the subject's first */
    Captions captions;
    Adjacency callees;
    Call *calls;          /* these two follow the order of `callees` */
    uint64_t *call_costs; /* one for each event */
    Position *positions;  /* by frame */
    Interner files;
} Export;

static void add_event(Export *export, const Column *column) {
    if (column)
        ARRAY_PUSH(export->events,
                   (Event){column, functions_own(export->subject->profile, column)});
}

static void choose_events(Export *export) {
    const Profile *profile = export->subject->profile;
    size_t first = 0;
    while (profile->metrics.items[first] != subject_metric(export->subject))
        first++;
    for (size_t i = 0; i < profile->metrics.count; i++) {
        const Metric *metric = profile->metrics.items[(first + i) % profile->metrics.count];
        Subject subject = subject_in_metric(export->subject, metric->id);
        if (!subject_has_cost(&subject))
            continue;
        add_event(export, subject.column);
        add_event(export, subject.base);
    }
}

static bool is_base(const Export *export, const Column *column) {
    return column->run != export->subject->column->run;
}

/* The metric's id in letters and digits alone: PageFaults. */
static void write_event_name(const Export *export, const Column *column) {
    const unsigned char *id = (const unsigned char *)column->metric->id;
    for (size_t i = 0; id[i]; i++)
        if (isalnum(id[i]))
            write_byte(export->out, (char)(i && isalnum(id[i - 1]) ? id[i] : toupper(id[i])));
    write_text(export->out, is_base(export, column) ? "Before" : "");
}

static void write_field(Writer *out, const char *key, Slice text) {
    write_text(out, key);
    write_printable(out, text);
    write_byte(out, '\n');
}

/* Costs must be whole numbers, so fractional ones are given in a smaller unit. */
static void describe_event(const Export *export, const Column *column) {
    const Metric *metric = column->metric;
    Writer *out = export->out;
    write_text(out, "event: ");
    write_event_name(export, column);
    write_text(out, " : ");
    write_printable(out, slice_of(metric->title));
    write_format(out, "%s, counted in ", is_base(export, column) ? " before" : "");
    if (figure_scale(metric) != 1)
        write_format(out, "units of %g ", figure_scale(metric));
    write_field(out, "", slice_of(metric->unit));
}

static void write_notes(const Export *export) {
    const Subject *subject = export->subject;
    const Profile *profile = subject->profile;
    for (size_t i = 0; i < profile->notices.count; i++)
        if (subject_shows_notice(subject, &profile->notices.items[i]))
            write_field(export->out, "desc: Note: ", profile->notices.items[i].text);
    Subject time = subject_in_metric(subject, METRIC_TIME);
    if (time.column && totals_caveat(&time))
        write_field(export->out, "desc: Time: ", slice_of(totals_caveat(&time)));
    Subject calls = subject_in_metric(subject, METRIC_ENTRIES);
    if (!subject_has_cost(&calls))
        write_text(export->out,
                   "desc: Note: The input does not count calls, so each is given as 1.\n");
}

static void write_header(const Export *export) {
    Writer *out = export->out;
    write_text(out, "# callgrind format\nversion: 1\ncreator: ghcflame\n");
    write_field(out, "cmd: ", export->subject->profile->program);
    write_notes(export);
    write_text(out, "positions: line\n");
    for (size_t i = 0; i < export->events.count; i++)
        describe_event(export, export->events.items[i].column);
    write_text(out, "events:");
    for (size_t i = 0; i < export->events.count; i++) {
        write_byte(out, ' ');
        write_event_name(export, export->events.items[i].column);
    }
    write_text(out, "\nsummary:");
    for (size_t i = 0; i < export->events.count; i++) {
        write_byte(out, ' ');
        write_integer(out, export->events.items[i].column->total);
    }
    write_byte(out, '\n');
}

/* The format's name compression: "fn=(7) name" the first time, and "fn=(7)" after that. */
static void write_reference(Writer *out, const char *key, uint32_t id, const Slice *name) {
    write_text(out, key);
    write_integer(out, id);
    if (name)
        write_field(out, ") ", *name);
    else
        write_text(out, ")\n");
}

static void write_function(Export *export, FrameId id, const char *file_key, const char *key) {
    Position *position = &export->positions[id];
    bool is_new = !position->file;
    size_t file_count = export->files.keys.count;
    Slice file = SLICE("");
    if (is_new) {
        const Frame *frame = &export->subject->profile->frames.items[id];
        file = frame_file(frame);
        file = file.size ? file : SLICE("???");
        *position = (Position){intern(&export->files, file, SLICE("")) + 1, frame->first_line};
    }
    write_reference(export->out, file_key, position->file,
                    position->file > file_count ? &file : NULL);
    write_reference(export->out, key, id + 1, is_new ? &export->captions.items[id] : NULL);
}

static void write_costs(const Export *export, FrameId at, const uint64_t *costs) {
    write_integer(export->out, export->positions[at].line);
    for (size_t i = 0; i < export->events.count; i++) {
        write_byte(export->out, ' ');
        write_integer(export->out, costs[i]);
    }
    write_byte(export->out, '\n');
}

/* Readers take the cost of a call that was made 0 times for the caller's own. */
static void write_call(Export *export, FrameId caller, size_t index) {
    const Call *call = &export->calls[index];
    write_function(export, call->callee, "cfl=(", "cfn=(");
    write_text(export->out, "calls=");
    write_integer(export->out, call->count ? call->count : 1);
    write_byte(export->out, ' ');
    write_integer(export->out, export->positions[call->callee].line);
    write_byte(export->out, '\n');
    write_costs(export, caller, export->call_costs + index * export->events.count);
}

static void write_functions(Export *export) {
    const size_t *starts = export->callees.starts;
    uint64_t *own = NEW_ZEROED(uint64_t, export->events.count);
    for (FrameId frame = 0; frame < export->subject->profile->frames.count; frame++) {
        bool has_content = starts[frame] < starts[frame + 1];
        for (size_t i = 0; i < export->events.count; i++) {
            own[i] = export->events.items[i].own[frame];
            has_content |= own[i] > 0;
        }
        if (!has_content)
            continue;
        write_byte(export->out, '\n');
        write_function(export, frame, "fl=(", "fn=(");
        write_costs(export, frame, own);
        for (size_t i = starts[frame]; i < starts[frame + 1]; i++)
            write_call(export, frame, i);
    }
    free(own);
}

/* Copies the edges into the order of writing: tight loops overlap their cache misses. Readers add
 * up the calls into a function for its total, which decides the view. */
static void gather_calls(Export *export) {
    Edges edges = edges_find(export->subject, NULL);
    size_t count = edges.count - 1;
    export->callees = adjacency_new(&edges, BY_CALLER);
    const Keyed *order = export->callees.order;
    export->calls = NEW_ZEROED(Call, count);
    for (size_t i = 0; i < count; i++)
        export->calls[i] = (Call){edges.items[order[i].id].callee, edges.items[order[i].id].calls};
    export->call_costs = NEW_ZEROED(uint64_t, count * export->events.count);
    for (size_t column = 0; column < export->events.count; column++) {
        Sums sums = edges_sum(&edges, export->events.items[column].column, EDGES_AS_CALLERS);
        for (size_t i = 0; i < count; i++)
            export->call_costs[i * export->events.count + column] = sums.total[order[i].id];
        sums_free(&sums);
    }
    edges_free(&edges);
}

void report_callgrind(const Report *report, Writer *out) {
    const Profile *profile = report->subject->profile;
    Export export = {.subject = report->subject,
                     .out = out,
                     .captions = captions_new(report->subject),
                     .positions = NEW_ZEROED(Position, profile->frames.count)};
    choose_events(&export);
    gather_calls(&export);
    write_header(&export);
    write_functions(&export);
    free(export.calls);
    free(export.call_costs);
    adjacency_free(&export.callees);
    interner_free(&export.files);
    free(export.positions);
    for (size_t i = 0; i < export.events.count; i++)
        free(export.events.items[i].own);
    free(export.events.items);
    captions_free(&export.captions);
}
