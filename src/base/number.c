#include "base/number.h"

uint64_t number_power_of_ten(unsigned exponent) {
    uint64_t power = 1;
    while (exponent--)
        power *= 10;
    return power;
}

bool number_shift_decimal(Slice *text, Decimal *decimal) {
    Decimal read = {0};
    bool in_fraction = false;
    size_t size = 0;
    for (; size < text->size; size++) {
        char byte = text->data[size];
        if (byte == '.' && !in_fraction) {
            in_fraction = true;
        } else if (!is_digit(byte)) {
            break;
        } else if (read.digits < UINT64_MAX / 10) {
            read.digits = read.digits * 10 + (unsigned)(byte - '0');
            read.exponent -= in_fraction;
        } else {
            read.exponent += !in_fraction;
        }
    }
    *decimal = read;
    *text = slice_drop(*text, size);
    return size > in_fraction;
}

bool number_scale(Decimal decimal, int decimals, uint64_t *value) {
    int shift = decimal.exponent + decimals;
    *value = decimal.digits;
    for (; shift < 0 && *value; shift++)
        *value = *value / 10 + (shift == -1 && *value % 10 >= 5);
    for (; shift > 0 && *value; shift--)
        if (__builtin_mul_overflow(*value, 10, value))
            return false;
    return true;
}

Numeral numeral_append(Numeral numeral, const char *more) {
    while (*more && numeral.size < sizeof numeral.text - 1)
        numeral.text[numeral.size++] = *more++;
    numeral.text[numeral.size] = '\0';
    return numeral;
}

static inline Numeral format(uint64_t value, unsigned decimals, bool grouped) {
    char digits[NUMBER_MOST_DIGITS];
    size_t count = number_spell(value, digits);
    Numeral numeral = {0};
    char *at = numeral.text;
    /* `place` counts the digits that are still to come. */
    for (size_t place = count > decimals ? count : decimals + 1; place--;) {
        *at++ = (char)(place < count ? digits[count - 1 - place] : '0');
        if (place && place == decimals)
            *at++ = '.';
        else if (grouped && place > decimals && (place - decimals) % 3 == 0)
            *at++ = ',';
    }
    numeral.size = (uint8_t)(at - numeral.text);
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
