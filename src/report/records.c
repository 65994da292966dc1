/* The function table for programs, as JSON or CSV. docs/reports.md promises what they hold. */
#include "io/json.h"
#include "report/page.h"
#include "report/ranking.h"

enum { JSON_VERSION = 1 };

typedef enum {
    SELF,
    TOTAL,
    ENTRIES,
    BASE_SELF,
    BASE_TOTAL,
    BASE_ENTRIES,
    SELF_CHANGE,
    TOTAL_CHANGE,
    FIELD_COUNT
} Field;

static const char *const field_names[FIELD_COUNT] = {"self",        "total",       "entries",
                                                     "base_self",   "base_total",  "base_entries",
                                                     "self_change", "total_change"};

/* A figure that is not known is empty. */
typedef struct {
    Slice texts[3]; /* name, module and source */
    Numeral figures[FIELD_COUNT];
} Record;

static size_t field_count(const Subject *subject) {
    return subject->profile->is_comparison ? FIELD_COUNT : BASE_SELF;
}

static Numeral figure(const Subject *subject, Column column, uint64_t count) {
    const Profile *profile = subject->profile;
    return profile->trie.own[column]
               ? measure_plain(&profile->measures[column_metric(column)], count)
               : (Numeral){0};
}

/* JSON allows no plus sign, and a spreadsheet would take it for a formula. */
static Numeral change(const Subject *subject, uint64_t before, uint64_t after) {
    if (!subject->profile->is_comparison)
        return (Numeral){0};
    Numeral text = measure_change(subject_measure(subject), measure_plain, before, after);
    return numeral_of(text.text + (after > before));
}

/* Both arrays are by column. Functions that are taken together have no `total`. */
static void set_figures(Record *record, const Subject *subject, const uint64_t *own,
                        const uint64_t *total) {
    Column after = subject->metric;
    Column before = base_column(subject->metric);
    Column base_entries = base_column(METRIC_ENTRIES);
    record->figures[SELF] = figure(subject, after, own[after]);
    record->figures[ENTRIES] = figure(subject, METRIC_ENTRIES, own[METRIC_ENTRIES]);
    record->figures[BASE_SELF] = figure(subject, before, own[before]);
    record->figures[BASE_ENTRIES] = figure(subject, base_entries, own[base_entries]);
    record->figures[SELF_CHANGE] = change(subject, own[before], own[after]);
    if (!total)
        return;
    record->figures[TOTAL] = figure(subject, after, total[after]);
    record->figures[BASE_TOTAL] = figure(subject, before, total[before]);
    record->figures[TOTAL_CHANGE] = change(subject, total[before], total[after]);
}

static Record function_record(const Subject *subject, const Ranking *ranking, size_t row) {
    FrameId id = ranking->rows.items[row];
    const Frame *frame = &subject->profile->frames.items[id];
    Slice source = frame_file(frame).size ? frame->source : SLICE("");
    Record record = {{subject->names->items[id].shown, frame->module, source}};
    uint64_t own[COLUMN_COUNT] = {0};
    uint64_t total[COLUMN_COUNT] = {0};
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        Sums sums = ranking->functions.columns[column];
        if (sums.own) {
            own[column] = sums.own[id];
            total[column] = sums.total[id];
        }
    }
    set_figures(&record, subject, own, total);
    return record;
}

static void write_json_figures(JsonWriter *json, const Subject *subject, const Record *record) {
    for (Field field = 0; field < field_count(subject); field++)
        json_put_numeral(json, field_names[field], record->figures[field]);
}

static JsonWriter *on_new_line(JsonWriter *json) {
    json_break(json);
    return json;
}

static void write_json_header(JsonWriter *json, const Subject *subject) {
    const Profile *profile = subject->profile;
    const Measure *measure = subject_measure(subject);
    json_put_integer(on_new_line(json), "version", JSON_VERSION);
    json_put_slice(on_new_line(json), "program", profile->program);
    json_put_text(on_new_line(json), "metric", metric_id(subject->metric));
    json_put_text(on_new_line(json), "unit", measure->unit);
    if (measure->quantity == QUANTITY_TIME)
        json_put_real(on_new_line(json), "unit_ns", measure->amount / measure_scale(measure));
    json_put_numeral(on_new_line(json), "total", measure_plain(measure, subject_total(subject)));
    if (profile->is_comparison)
        json_put_numeral(on_new_line(json), "base_total",
                         measure_plain(measure, subject_base_total(subject)));
    json_put_bool(on_new_line(json), "exact", !measure->is_estimate);
    json_open(on_new_line(json), "notices", '[');
    for (size_t i = 0; i < profile->notices.count; i++)
        json_put_slice(json, NULL, profile->notices.items[i]);
    json_close(json, ']');
}

static void write_json_functions(JsonWriter *json, const Subject *subject, const Ranking *ranking) {
    json_open(on_new_line(json), "functions", '[');
    for (size_t row = 0; row < ranking->shown; row++) {
        Record record = function_record(subject, ranking, row);
        json_open(on_new_line(json), NULL, '{');
        json_put_slice(json, "name", record.texts[0]);
        json_put_slice(json, "module", record.texts[1]);
        json_put_slice(json, "src", record.texts[2]);
        write_json_figures(json, subject, &record);
        json_close(json, '}');
    }
    json_close(on_new_line(json), ']');
}

void report_json(const Report *report, Writer *out) {
    const Subject *subject = report->subject;
    Ranking ranking = ranking_complete(report);
    JsonWriter json = {.out = out, .is_spaced = true};
    json_open(&json, NULL, '{');
    write_json_header(&json, subject);
    write_json_functions(&json, subject, &ranking);
    if (ranking.omitted) {
        Record rest = {0};
        set_figures(&rest, subject, ranking.omitted_own, NULL);
        json_open(on_new_line(&json), "omitted", '{');
        json_put_integer(&json, "count", ranking.omitted);
        write_json_figures(&json, subject, &rest);
        json_close(&json, '}');
    }
    json_close(on_new_line(&json), '}');
    write_byte(out, '\n');
    ranking_free(&ranking);
}

static bool starts_a_formula(Slice text) {
    while (text.size && (unsigned char)text.data[0] <= ' ')
        text = slice_drop(text, 1);
    return text.size && strchr("=+-@", text.data[0]);
}

static void write_csv_record(Writer *out, const Subject *subject, const Record *record) {
    static const Escapes quotes = {{['"'] = "\"\""}};
    for (size_t i = 0; i < COUNT_OF(record->texts); i++) {
        write_text(out, i ? ",\"" : "\"");
        write_text(out, starts_a_formula(record->texts[i]) ? "'" : "");
        write_escaped(out, record->texts[i], &quotes);
        write_byte(out, '"');
    }
    for (Field field = 0; field < field_count(subject); field++) {
        write_byte(out, ',');
        write_numeral(out, record->figures[field]);
    }
    write_byte(out, '\n');
}

void report_csv(const Report *report, Writer *out) {
    const Subject *subject = report->subject;
    Ranking ranking = ranking_complete(report);
    write_text(out, "name,module,src");
    for (Field field = 0; field < field_count(subject); field++)
        write_format(out, ",%s", field_names[field]);
    write_byte(out, '\n');
    for (size_t row = 0; row < ranking.shown; row++) {
        Record record = function_record(subject, &ranking, row);
        write_csv_record(out, subject, &record);
    }
    if (ranking.omitted) {
        Numeral name = describe_rest(ranking.omitted, "function");
        Record rest = {{numeral_slice(&name), SLICE(""), SLICE("")}};
        set_figures(&rest, subject, ranking.omitted_own, NULL);
        write_csv_record(out, subject, &rest);
    }
    ranking_free(&ranking);
}
