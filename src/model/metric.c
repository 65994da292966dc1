#include "model/metric.h"

/* A count scaled by --factor keeps this many decimals. */
enum { FACTOR_DECIMALS = 3 };

const char *metric_id(Metric metric) {
    static const char *const ids[METRIC_COUNT] = {"time", "alloc", "entries", "live"};
    return ids[metric];
}

const char *measure_title(const Measure *measure, Metric metric) {
    static const char *const titles[METRIC_COUNT] = {"Time", "Allocation", "Calls", "Live heap"};
    bool is_other_cost = metric == METRIC_TIME && measure->quantity != QUANTITY_TIME;
    return is_other_cost ? "Cost" : titles[metric];
}

double measure_scale(const Measure *measure) {
    double factor = measure->factor > 0 ? measure->factor : 1;
    return factor / (double)number_power_of_ten(measure->decimals);
}

static Numeral format_count(const Measure *measure, uint64_t count,
                            Numeral (*format)(uint64_t, unsigned)) {
    if (measure->factor <= 0)
        return format(count, measure->decimals);
    double shown = (double)count * measure_scale(measure);
    unsigned decimals = shown < 1e12 ? FACTOR_DECIMALS : 0;
    double scaled = shown * (double)number_power_of_ten(decimals) + 0.5;
    return format(scaled < 0x1p64 ? (uint64_t)scaled : UINT64_MAX, decimals);
}

static Numeral prefixed(const char *prefix, Numeral numeral) {
    return *prefix ? numeral_append(numeral_of(prefix), numeral.text) : numeral;
}

Numeral measure_mark(const Measure *measure, Numeral figure) {
    return prefixed(measure->is_estimate ? "~" : "", figure);
}

Numeral measure_plain(const Measure *measure, uint64_t count) {
    return format_count(measure, count, number_plain);
}

Numeral measure_grouped(const Measure *measure, uint64_t count) {
    return measure_mark(measure, format_count(measure, count, number_grouped));
}

Numeral measure_human(const Measure *measure, uint64_t count) {
    if (measure->quantity == QUANTITY_COUNT)
        return measure_grouped(measure, count);
    double amount = (double)count * measure->amount;
    return measure_mark(measure, measure->quantity == QUANTITY_TIME ? number_duration(amount)
                                                                    : number_bytes(amount));
}

static uint64_t distance(uint64_t before, uint64_t after) {
    return after > before ? after - before : before - after;
}

static const char *sign_of_change(uint64_t before, uint64_t after) {
    if (before == after)
        return "";
    return after > before ? "+" : "-";
}

Numeral measure_change(const Measure *measure, MeasureFormat *format, uint64_t before,
                       uint64_t after) {
    Measure unmarked = measure_unmarked(measure);
    return prefixed(sign_of_change(before, after), format(&unmarked, distance(before, after)));
}

Numeral relative_change(uint64_t before, uint64_t after) {
    if (before != after && (before == 0 || after == 0))
        return numeral_of(after ? "new" : "gone");
    return prefixed(sign_of_change(before, after),
                    number_percent(distance(before, after), before, 1));
}
