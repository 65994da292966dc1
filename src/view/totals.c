#include "view/totals.h"

/* A total is exact even where its parts are estimates. */
static Measure exact_measure(const Subject *subject) {
    return measure_unmarked(subject_measure(subject));
}

static void write_unit(Writer *out, const Measure *measure, const Escapes *escapes) {
    write_byte(out, ' ');
    write_escaped(out, slice_of(measure->unit), escapes);
}

void totals_write_amounts(Writer *out, const Subject *subject, const Escapes *escapes) {
    Measure measure = exact_measure(subject);
    if (subject->profile->is_comparison)
        write_format(out, "%s → ", measure_human(&measure, subject_base_total(subject)).text);
    write_numeral(out, measure_human(&measure, subject_total(subject)));
    if (measure.quantity == QUANTITY_COUNT && subject->metric != METRIC_ENTRIES)
        write_unit(out, &measure, escapes);
}

static void write_change(Writer *out, const Measure *measure, uint64_t before, uint64_t after) {
    if (before == after)
        write_text(out, " (no change)");
    else
        write_format(out, " (%s, %s)", measure_change(measure, measure_human, before, after).text,
                     relative_change(before, after).text);
}

void totals_write(Writer *out, const Subject *subject, const Escapes *escapes) {
    Measure measure = exact_measure(subject);
    write_format(out, "%s: ", measure_title(&measure, subject->metric));
    totals_write_amounts(out, subject, escapes);
    if (subject->profile->is_comparison) {
        write_change(out, &measure, subject_base_total(subject), subject_total(subject));
    } else if (measure.quantity == QUANTITY_TIME && measure.amount != 1) {
        write_format(out, " in %s", measure_grouped(&measure, subject_total(subject)).text);
        write_unit(out, &measure, escapes);
    }
}
