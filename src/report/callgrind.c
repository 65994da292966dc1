/* Callgrind's format, for KCachegrind and callgrind_annotate. Each column is an event. */
#include "base/escape.h"
#include "base/intern.h"
#include "report/adjacency.h"
#include "report/captions.h"
#include "report/report.h"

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
    const Subject *subject;
    Writer *out;
    Column columns[COLUMN_COUNT]; /* those with cost, and the subject's first */
    size_t column_count;
    Captions captions;
    Functions functions;
    Adjacency callees;
    Call *calls;          /* these two follow the order of `callees` */
    uint64_t *call_costs; /* `column_count` for each */
    Position *positions;  /* by frame */
    Interner files;
} Export;

static void choose_columns(Export *export) {
    const Profile *profile = export->subject->profile;
    for (Column i = 0; i < METRIC_COUNT; i++) {
        Metric metric = column_metric(export->subject->metric + i);
        if (!profile_has_cost(profile, metric))
            continue;
        export->columns[export->column_count++] = metric;
        if (profile->is_comparison)
            export->columns[export->column_count++] = base_column(metric);
    }
}

static void write_event_name(Writer *out, Column column) {
    static const char *const names[METRIC_COUNT] = {"Time", "Alloc", "Entries", "Live"};
    write_text(out, names[column_metric(column)]);
    write_text(out, column == column_metric(column) ? "" : "Before");
}

static void write_field(Writer *out, const char *key, Slice text) {
    write_text(out, key);
    write_printable(out, text);
    write_byte(out, '\n');
}

/* Costs must be whole numbers, so fractional ones are given in a smaller unit. */
static void describe_event(Writer *out, const Profile *profile, Column column) {
    const Measure *measure = &profile->measures[column_metric(column)];
    write_text(out, "event: ");
    write_event_name(out, column);
    write_format(out, " : %s%s, counted in ", measure_title(measure, column_metric(column)),
                 column == column_metric(column) ? "" : " before");
    if (measure_scale(measure) != 1)
        write_format(out, "units of %g ", measure_scale(measure));
    write_field(out, "", slice_of(measure->unit));
}

static void write_header(const Export *export) {
    const Profile *profile = export->subject->profile;
    Writer *out = export->out;
    write_text(out, "# callgrind format\nversion: 1\ncreator: ghcflame\n");
    write_field(out, "cmd: ", profile->program);
    for (size_t i = 0; i < profile->notices.count; i++)
        write_field(out, "desc: Note: ", profile->notices.items[i]);
    if (!profile->trie.sum[METRIC_ENTRIES])
        write_text(out, "desc: Note: The input does not count calls, so each is given as 1.\n");
    write_text(out, "positions: line\n");
    for (size_t i = 0; i < export->column_count; i++)
        describe_event(out, profile, export->columns[i]);
    write_text(out, "events:");
    for (size_t i = 0; i < export->column_count; i++) {
        write_byte(out, ' ');
        write_event_name(out, export->columns[i]);
    }
    write_text(out, "\nsummary:");
    for (size_t i = 0; i < export->column_count; i++) {
        write_byte(out, ' ');
        write_integer(out, profile->trie.sum[export->columns[i]]);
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
    for (size_t i = 0; i < export->column_count; i++) {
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
    write_costs(export, caller, export->call_costs + index * export->column_count);
}

static void write_functions(Export *export) {
    const size_t *starts = export->callees.starts;
    for (FrameId frame = 0; frame < export->functions.count; frame++) {
        uint64_t own[COLUMN_COUNT] = {0};
        bool has_content = starts[frame] < starts[frame + 1];
        for (size_t i = 0; i < export->column_count; i++) {
            own[i] = export->functions.columns[export->columns[i]].own[frame];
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
}

/* Copies the edges into the order of writing: tight loops overlap their cache misses. Readers add
 * up the calls into a function for its total, which decides the view. */
static void gather_calls(Export *export) {
    Edges edges = edges_find(export->subject->profile, NULL);
    size_t count = edges.count - 1;
    export->callees = adjacency_new(&edges, BY_CALLER);
    const Keyed *order = export->callees.order;
    export->calls = NEW_ZEROED(Call, count);
    for (size_t i = 0; i < count; i++)
        export->calls[i] = (Call){edges.items[order[i].id].callee, edges.items[order[i].id].calls};
    export->call_costs = NEW_ZEROED(uint64_t, count * export->column_count);
    for (size_t column = 0; column < export->column_count; column++) {
        Sums sums = edges_sum(&edges, export->columns[column], EDGES_AS_CALLERS);
        for (size_t i = 0; i < count; i++)
            export->call_costs[i * export->column_count + column] = sums.total[order[i].id];
        sums_free(&sums);
    }
    edges_free(&edges);
}

void report_callgrind(const Report *report, Writer *out) {
    const Profile *profile = report->subject->profile;
    Export export = {.subject = report->subject,
                     .out = out,
                     .captions = captions_new(report->subject),
                     .functions = functions_sum(profile),
                     .positions = NEW_ZEROED(Position, profile->frames.count)};
    choose_columns(&export);
    gather_calls(&export);
    write_header(&export);
    write_functions(&export);
    free(export.calls);
    free(export.call_costs);
    adjacency_free(&export.callees);
    interner_free(&export.files);
    free(export.positions);
    functions_free(&export.functions);
    captions_free(&export.captions);
}
