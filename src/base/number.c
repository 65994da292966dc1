#include "base/number.h"

enum { MOST_DIGITS = 20 };

uint64_t number_power_of_ten(unsigned exponent) {
    uint64_t power = 1;
    while (exponent--)
        power *= 10;
    return power;
}

Numeral numeral_append(Numeral numeral, const char *more) {
    while (*more && numeral.size < sizeof numeral.text - 1)
        numeral.text[numeral.size++] = *more++;
    numeral.text[numeral.size] = '\0';
    return numeral;
}

static Numeral format(uint64_t value, unsigned decimals, bool grouped) {
    char digits[MOST_DIGITS];
    unsigned count = 0;
    do {
        digits[count++] = (char)('0' + value % 10);
        value /= 10;
    } while (value || count <= decimals);

    Numeral numeral = {0};
    while (count--) {
        numeral.text[numeral.size++] = digits[count];
        if (count && count == decimals)
            numeral.text[numeral.size++] = '.';
        else if (grouped && count > decimals && (count - decimals) % 3 == 0)
            numeral.text[numeral.size++] = ',';
    }
    return numeral;
}

static Numeral format_shortest(uint64_t value, unsigned decimals, bool grouped) {
    for (; decimals && value % 10 == 0; decimals--)
        value /= 10;
    return format(value, decimals, grouped);
}

Numeral number_plain(uint64_t value, unsigned decimals) {
    return format_shortest(value, decimals, false);
}

Numeral number_grouped(uint64_t value, unsigned decimals) {
    return format_shortest(value, decimals, true);
}

Numeral number_fixed(double value, unsigned decimals) {
    double scaled = value * (double)number_power_of_ten(decimals) + 0.5;
    return format(scaled < 0x1p64 ? (uint64_t)scaled : UINT64_MAX, decimals, true);
}

Numeral number_percent(uint64_t part, uint64_t whole, unsigned decimals) {
    double percent = whole ? 100.0 * (double)part / (double)whole : 0;
    return numeral_append(number_fixed(percent, decimals), "%");
}

/* Each unit is a thousand of the one before. */
static Numeral format_in_units(double value, const char *const *units, size_t unit_count) {
    size_t unit = 0;
    for (; value >= 999.5 && unit + 1 < unit_count; unit++)
        value /= 1000;
    unsigned decimals = (value < 99.95) + (value < 9.995);
    bool is_whole = unit == 0 && value == (double)(uint64_t)value;
    return numeral_append(number_fixed(value, is_whole ? 0 : decimals), units[unit]);
}

Numeral number_duration(double nanoseconds) {
    static const char *const units[] = {" ns", " µs", " ms", " s"};
    return format_in_units(nanoseconds, units, COUNT_OF(units));
}

Numeral number_bytes(double bytes) {
    static const char *const units[] = {" B", " kB", " MB", " GB", " TB", " PB", " EB"};
    return format_in_units(bytes, units, COUNT_OF(units));
}
