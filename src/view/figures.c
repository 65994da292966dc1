#include "view/figures.h"

/* A count scaled by --factor keeps this many decimals. */
enum { FACTOR_DECIMALS = 3 };

/* From here on, growth is hard to read as a percentage. */
enum { LEAST_MULTIPLE = 10 };

double figure_scale(const Metric *metric) {
    double factor = metric->factor > 0 ? metric->factor : 1;
    return factor / (double)number_power_of_ten(metric->decimals);
}

static Numeral format_count(const Metric *metric, uint64_t count,
                            Numeral (*format)(uint64_t, unsigned)) {
    if (metric->factor <= 0)
        return format(count, metric->decimals);
    double shown = (double)count * figure_scale(metric);
    unsigned decimals = shown < 1e12 ? FACTOR_DECIMALS : 0;
    double scaled = shown * (double)number_power_of_ten(decimals) + 0.5;
    return format(scaled < 0x1p64 ? (uint64_t)scaled : UINT64_MAX, decimals);
}

static Numeral prefixed(const char *prefix, Numeral numeral) {
    return *prefix ? numeral_append(numeral_of(prefix), numeral.text) : numeral;
}

Numeral figure_mark(bool is_estimate, Numeral figure) {
    return prefixed(is_estimate ? "~" : "", figure);
}

Numeral figure_plain(const Metric *metric, uint64_t count) {
    return format_count(metric, count, number_plain);
}

Numeral figure_grouped(const Metric *metric, uint64_t count) {
    return format_count(metric, count, number_grouped);
}

Numeral figure_human(const Metric *metric, uint64_t count) {
    if (metric->quantity == QUANTITY_COUNT)
        return figure_grouped(metric, count);
    double amount = (double)count * metric->amount;
    return metric->quantity == QUANTITY_TIME ? number_duration(amount) : number_bytes(amount);
}

static const char *sign_of_change(uint64_t before, uint64_t after) {
    if (before == after)
        return "";
    return after > before ? "+" : "-";
}

Numeral figure_difference(const Metric *metric, FigureFormat *format, uint64_t before,
                          uint64_t after) {
    return prefixed(sign_of_change(before, after), format(metric, figure_distance(before, after)));
}

Numeral figure_relative_change(uint64_t before, uint64_t after) {
    if (before != after && (before == 0 || after == 0))
        return numeral_of(after ? "new" : "gone");
    if (before && after / before >= LEAST_MULTIPLE)
        return prefixed("×", number_fixed((double)after / (double)before, 0));
    return prefixed(sign_of_change(before, after),
                    number_percent(figure_distance(before, after), before, 1));
}
