/* The function table for programs, as JSON or CSV. docs/reports.md promises what they hold. */
#include "io/csv.h"
#include "io/json.h"
#include "report/page.h"
#include "report/ranking.h"
#include "view/totals.h"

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
    return subject->base ? FIELD_COUNT : BASE_SELF;
}

static Numeral figure(const Column *column, uint64_t count) {
    return column ? figure_plain(column->metric, count) : (Numeral){0};
}

/* JSON allows no plus sign, and a spreadsheet would take it for a formula. */
static Numeral change(const Subject *subject, uint64_t before, uint64_t after) {
    Numeral text = figure_difference(subject_metric(subject), figure_plain, before, after);
    return numeral_of(text.text + (after > before));
}

/* Functions that are taken together have only own costs. */
static Record record_of_rows(const Subject *subject, const Subject *calls, const Ranking *ranking,
                             size_t first_row, size_t count) {
    OwnFigures own = ranking_own_figures(ranking, first_row, count);
    Record record = {.figures = {[SELF] = figure(subject->column, own.cost),
                                 [ENTRIES] = figure(calls->column, own.calls)}};
    if (subject->base) {
        record.figures[BASE_SELF] = figure(subject->base, own.base_cost);
        record.figures[BASE_ENTRIES] = figure(calls->base, own.base_calls);
        record.figures[SELF_CHANGE] = change(subject, own.base_cost, own.cost);
    }
    return record;
}

static Record function_record(const Subject *subject, const Subject *calls, const Ranking *ranking,
                              size_t row) {
    FrameId id = ranking->rows.items[row];
    const Frame *frame = &subject->profile->frames.items[id];
    Record record = record_of_rows(subject, calls, ranking, row, 1);
    record.texts[0] = subject->names->items[id].shown;
    record.texts[1] = frame->module;
    record.texts[2] = frame_file(frame).size ? frame->source : SLICE("");
    uint64_t total = ranking->functions.cost.total[id];
    record.figures[TOTAL] = figure(subject->column, total);
    if (subject->base) {
        uint64_t base_total = ranking->functions.base_cost.total[id];
        record.figures[BASE_TOTAL] = figure(subject->base, base_total);
        record.figures[TOTAL_CHANGE] = change(subject, base_total, total);
    }
    return record;
}

static Record omitted_record(const Subject *subject, const Ranking *ranking) {
    Subject calls = subject_in_metric(subject, METRIC_ENTRIES);
    return record_of_rows(subject, &calls, ranking, ranking->shown, ranking->omitted);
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
    const Metric *metric = subject_metric(subject);
    json_put_integer(on_new_line(json), "version", JSON_VERSION);
    json_put_slice(on_new_line(json), "program", profile->program);
    json_put_text(on_new_line(json), "metric", metric->id);
    json_put_text(on_new_line(json), "unit", metric->unit);
    if (metric->quantity == QUANTITY_TIME)
        json_put_real(on_new_line(json), "unit_ns", metric->amount / figure_scale(metric));
    json_put_numeral(on_new_line(json), "total", figure_plain(metric, subject_total(subject)));
    if (subject->base)
        json_put_numeral(on_new_line(json), "base_total",
                         figure_plain(metric, subject_base_total(subject)));
    json_put_bool(on_new_line(json), "exact", !subject_is_estimate(subject));
    if (totals_caveat(subject))
        json_put_text(on_new_line(json), "caveat", totals_caveat(subject));
    json_open(on_new_line(json), "notices", '[');
    for (size_t i = 0; i < profile->notices.count; i++)
        if (subject_shows_notice(subject, &profile->notices.items[i]))
            json_put_slice(json, NULL, profile->notices.items[i].text);
    json_close(json, ']');
}

static void write_json_functions(JsonWriter *json, const Subject *subject, const Ranking *ranking) {
    Subject calls = subject_in_metric(subject, METRIC_ENTRIES);
    json_open(on_new_line(json), "functions", '[');
    for (size_t row = 0; row < ranking->shown; row++) {
        Record record = function_record(subject, &calls, ranking, row);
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
        Record rest = omitted_record(subject, &ranking);
        json_open(on_new_line(&json), "omitted", '{');
        json_put_integer(&json, "count", ranking.omitted);
        write_json_figures(&json, subject, &rest);
        json_close(&json, '}');
    }
    json_close(on_new_line(&json), '}');
    write_byte(out, '\n');
    ranking_free(&ranking);
}

static void write_csv_record(Writer *out, const Subject *subject, const Record *record) {
    for (size_t i = 0; i < COUNT_OF(record->texts); i++) {
        write_text(out, i ? "," : "");
        csv_write_text(out, record->texts[i]);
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
    Subject calls = subject_in_metric(subject, METRIC_ENTRIES);
    write_text(out, "name,module,src");
    for (Field field = 0; field < field_count(subject); field++)
        write_format(out, ",%s", field_names[field]);
    write_byte(out, '\n');
    for (size_t row = 0; row < ranking.shown; row++) {
        Record record = function_record(subject, &calls, &ranking, row);
        write_csv_record(out, subject, &record);
    }
    if (ranking.omitted) {
        Numeral name = describe_rest(ranking.omitted, "function");
        Record rest = omitted_record(subject, &ranking);
        rest.texts[0] = numeral_slice(&name);
        write_csv_record(out, subject, &rest);
    }
    ranking_free(&ranking);
}
