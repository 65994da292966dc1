/* The function table for programs, as JSON or CSV. docs/reports.md promises what they hold. */
#include "base/escape.h"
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

static void write_json_figures(Writer *out, const Subject *subject, const Record *record) {
    for (Field field = 0; field < field_count(subject); field++) {
        write_text(out, ", \"");
        write_text(out, field_names[field]);
        write_text(out, "\": ");
        write_text(out, record->figures[field].size ? record->figures[field].text : "null");
    }
    write_byte(out, '}');
}

static void write_json_header(Writer *out, const Subject *subject) {
    const Profile *profile = subject->profile;
    const Measure *measure = subject_measure(subject);
    write_format(out, "{\n  \"version\": %d,\n  \"program\": ", JSON_VERSION);
    write_json_string(out, profile->program);
    write_format(out, ",\n  \"metric\": \"%s\",\n  \"unit\": ", metric_id(subject->metric));
    write_json_string(out, slice_of(measure->unit));
    if (measure->quantity == QUANTITY_TIME)
        write_format(out, ",\n  \"unit_ns\": %.15g", measure->amount / measure_scale(measure));
    write_format(out, ",\n  \"total\": %s", measure_plain(measure, subject_total(subject)).text);
    if (profile->is_comparison)
        write_format(out, ",\n  \"base_total\": %s",
                     measure_plain(measure, subject_base_total(subject)).text);
    write_format(out, ",\n  \"exact\": %s,\n  \"notices\": [",
                 measure->is_estimate ? "false" : "true");
    for (size_t i = 0; i < profile->notices.count; i++) {
        write_text(out, i ? ", " : "");
        write_json_string(out, profile->notices.items[i]);
    }
    write_byte(out, ']');
}

void report_json(const Report *report, Writer *out) {
    static const char *const keys[] = {"\n    {\"name\": ", ", \"module\": ", ", \"src\": "};
    const Subject *subject = report->subject;
    Ranking ranking = ranking_complete(report);
    write_json_header(out, subject);
    write_text(out, ",\n  \"functions\": [");
    for (size_t row = 0; row < ranking.shown; row++) {
        Record record = function_record(subject, &ranking, row);
        write_text(out, row ? "," : "");
        for (size_t i = 0; i < COUNT_OF(keys); i++) {
            write_text(out, keys[i]);
            write_json_string(out, record.texts[i]);
        }
        write_json_figures(out, subject, &record);
    }
    write_text(out, "\n  ]");
    if (ranking.omitted) {
        Record rest = {0};
        set_figures(&rest, subject, ranking.omitted_own, NULL);
        write_format(out, ",\n  \"omitted\": {\"count\": %zu", ranking.omitted);
        write_json_figures(out, subject, &rest);
    }
    write_text(out, "\n}\n");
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
