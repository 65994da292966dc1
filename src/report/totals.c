#include "report/totals.h"

void totals_write(Writer *out, const Subject *subject, Metric metric, const Escapes *escapes) {
    static const Escapes none = {{NULL}};
    const Profile *profile = subject->profile;
    Measure measure = profile->measures[metric];
    measure.is_estimate = false; /* the notices tell of estimates */
    uint64_t before = profile->trie.sum[base_column(metric)];
    uint64_t after = profile->trie.sum[metric];
    write_format(out, "%s: ", measure_title(&measure, metric));
    if (profile->is_comparison)
        write_format(out, "%s → ", measure_human(&measure, before).text);
    write_numeral(out, measure_human(&measure, after));

    bool has_ticks =
        !profile->is_comparison && measure.quantity == QUANTITY_TIME && measure.amount != 1;
    if (has_ticks)
        write_format(out, " in %s", measure_grouped(&measure, after).text);
    if (has_ticks || (measure.quantity == QUANTITY_COUNT && metric != METRIC_ENTRIES)) {
        write_byte(out, ' ');
        write_escaped(out, slice_of(measure.unit), escapes ? escapes : &none);
    }
    if (profile->is_comparison && before == after)
        write_text(out, " (no change)");
    else if (profile->is_comparison)
        write_format(out, " (%s, %s)", measure_change(&measure, measure_human, before, after).text,
                     relative_change(before, after).text);
}
