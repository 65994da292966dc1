#include "view/totals.h"

#include "view/figures.h"

#include <strings.h>

const char *totals_caveat(const Subject *subject) {
    bool omits_runtime =
        subject->column->omits_runtime || (subject->base && subject->base->omits_runtime);
    return omits_runtime && metric_is(subject_metric(subject), METRIC_TIME) ? "GC not included"
                                                                            : NULL;
}

static void write_unit(Writer *out, const Metric *metric, const Escapes *escapes) {
    write_byte(out, ' ');
    write_escaped(out, slice_of(metric->unit), escapes);
}

void totals_write_amounts(Writer *out, const Subject *subject, const Escapes *escapes) {
    const Metric *metric = subject_metric(subject);
    if (subject->base)
        write_format(out, "%s → ", figure_human(metric, subject_base_total(subject)).text);
    write_numeral(out, figure_human(metric, subject_total(subject)));
    if (metric->quantity == QUANTITY_COUNT && strcasecmp(metric->unit, metric->title) != 0)
        write_unit(out, metric, escapes);
}

static void write_change(Writer *out, const Metric *metric, uint64_t before, uint64_t after) {
    if (before == after)
        write_text(out, " (no change)");
    else
        write_format(out, " (%s, %s)", figure_difference(metric, figure_human, before, after).text,
                     figure_relative_change(before, after).text);
}

void totals_write(Writer *out, const Subject *subject, const Escapes *escapes) {
    const Metric *metric = subject_metric(subject);
    write_escaped(out, slice_of(metric->title), escapes);
    write_text(out, ": ");
    totals_write_amounts(out, subject, escapes);
    if (subject->base) {
        write_change(out, metric, subject_base_total(subject), subject_total(subject));
    } else if (metric->quantity == QUANTITY_TIME && metric->amount != 1) {
        write_format(out, " in %s", figure_grouped(metric, subject_total(subject)).text);
        write_unit(out, metric, escapes);
    }
    if (totals_caveat(subject))
        write_format(out, ", %s", totals_caveat(subject));
}
