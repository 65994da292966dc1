#include "render/viewer_metrics.h"

#include "view/finding.h"
#include "view/totals.h"

static void write_words(JsonWriter *json, const Subject *subject) {
    const Profile *profile = subject->profile;
    json_put_text(json, "caveat", totals_caveat(subject) ? totals_caveat(subject) : "");
    Writer finding = {0};
    finding_write(&finding, subject);
    json_put_slice(json, "finding", writer_contents(&finding));
    writer_free(&finding);
    json_open(json, "notices", '[');
    for (const Notice *notice = profile->notices.items; notice < ARRAY_END(profile->notices);
         notice++)
        if (notice->metric == subject_metric(subject) && !notice->is_finding)
            json_put_slice(json, NULL, notice->text);
    json_close(json, ']');
}

static void write_bands(JsonWriter *json, const char *key, const Bands *bands,
                        const Packing *packing) {
    json_open(json, key, '[');
    for (const Band *band = bands->list.items; band < ARRAY_END(bands->list); band++) {
        json_open(json, NULL, '{');
        json_put_slice(json, "name", band->name);
        json_put_color(json, "color", band->color);
        json_put_bool(json, "faint", band->is_faint);
        if (band->frame != FRAME_NONE)
            json_put_integer(json, "frame", packing->frame_index[band->frame]);
        json_close(json, '}');
    }
    json_close(json, ']');
}

static void write_overview(JsonWriter *json, const Picture *picture, const Subject *subject,
                           const Packing *packing) {
    static const char *const kinds[] = {
        [SERIES_FLOW] = "flow", [SERIES_LEVEL] = "level", [SERIES_RUNS] = "runs"};
    SeriesKind kind = series_kind(subject->profile, subject_metric(subject));
    if (kind == SERIES_NONE) {
        json_put_null(json, "overview");
        return;
    }
    Bands bands = bands_of_subject(subject, &picture->palette, picture->options->palette != NULL);
    const Metric *companion = overview_companion(subject);
    json_open(json, "overview", '{');
    json_put_text(json, "kind", kinds[kind]);
    json_put_bool(json, "byFunction", bands.are_functions);
    json_put_bool(json, "colorsFrames", bands.are_functions && !picture->options->palette);
    write_bands(json, "bands", &bands, packing);
    json_put_text(json, "companion", companion ? companion->id : "");
    write_bands(json, "companionBands", &picture->companion_bands, packing);
    json_close(json, '}');
    bands_free(&bands);
}

static void write_metric(JsonWriter *json, const Picture *picture, const char *id,
                         const Packing *packing) {
    static const char *const quantities[] = {
        [QUANTITY_COUNT] = "count", [QUANTITY_TIME] = "time", [QUANTITY_BYTES] = "bytes"};
    Subject subject = subject_in_metric(picture->subject, id);
    const Metric *metric = subject_metric(&subject);
    bool is_drawn = metric == subject_metric(picture->subject);
    json_open(json, NULL, '{');
    json_put_text(json, "id", metric->id);
    json_put_text(json, "title", metric->title);
    json_put_text(json, "unit", metric->unit);
    json_put_text(json, "quantity", quantities[metric->quantity]);
    json_put_real(json, "amount", metric->amount);
    json_put_integer(json, "decimals", metric->decimals);
    json_put_real(json, "factor", metric->factor);
    json_put_integer(json, "whole", is_drawn ? picture->options->layout.whole : 0);
    write_words(json, &subject);
    write_overview(json, picture, &subject, packing);
    json_close(json, '}');
}

static void write_fixes(JsonWriter *json, const Column *column, const Packing *packing) {
    json_open(json, "fixes", '[');
    for (const OwnFix *fix = column->fixes.items; fix < ARRAY_END(column->fixes); fix++) {
        uint32_t index = packing->frame_index[fix->frame];
        if (packing->sent_frames[index] != fix->frame)
            continue;
        json_open(json, NULL, '[');
        json_put_integer(json, NULL, index);
        json_put_signed(json, NULL, fix->amount);
        json_close(json, ']');
    }
    json_close(json, ']');
}

/* A metric's columns are sent side by side. */
static bool starts_a_metric(const Packing *packing, size_t column) {
    return !column || packing->columns[column]->metric != packing->columns[column - 1]->metric;
}

void viewer_metrics_write(JsonWriter *json, const Picture *picture, const Packing *packing) {
    json_open(json, "metrics", '[');
    for (size_t i = 0; i < packing->column_count; i++)
        if (starts_a_metric(packing, i))
            write_metric(json, picture, packing->columns[i]->metric->id, packing);
    json_close(json, ']');
    json_open(json, "columns", '[');
    for (size_t i = 0, metric_count = 0; i < packing->column_count; i++) {
        const Column *column = packing->columns[i];
        metric_count += starts_a_metric(packing, i);
        json_open(json, NULL, '{');
        json_put_integer(json, "metric", metric_count - 1);
        json_put_bool(json, "base", column->run != picture->subject->column->run);
        json_put_bool(json, "exact", !column->is_estimate);
        bool is_run = series_kind(packing->profile, column->metric) == SERIES_RUNS;
        json_put_integer(json, "position", is_run ? column->run : column->moment);
        write_fixes(json,
                    profile_column(picture->subject->profile, column->metric->id, column->run),
                    packing);
        json_put_integer(json, "step", (uint64_t)1 << packing->shifts[i]);
        json_close(json, '}');
    }
    json_close(json, ']');
}
