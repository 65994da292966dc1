#include "read/stack_line.h"

#include "base/number.h"
#include "base/scan.h"
#include "model/column.h"

/* Finer fractions are rounded, which leaves room for totals of up to nine thousand million. */
enum { MOST_DECIMALS = 9, LARGEST_EXPONENT = 400 };

/* Rounding a count of fewer units than this can change it by more than 0.5%. */
enum { FEWEST_ROUNDED_UNITS = 100 };

static bool parse_exponent(Slice text, int *exponent) {
    bool is_negative = slice_starts_with(text, "-");
    uint64_t size = 0;
    if (!number_parse(slice_drop(text, is_negative || slice_starts_with(text, "+")), &size) ||
        size > LARGEST_EXPONENT)
        return false;
    *exponent += is_negative ? -(int)size : (int)size;
    return true;
}

static bool parse_scientific(Slice word, Decimal *decimal) {
    if (!number_shift_decimal(&word, decimal))
        return false;
    bool has_exponent = slice_starts_with(word, "e") || slice_starts_with(word, "E");
    return has_exponent ? parse_exponent(slice_drop(word, 1), &decimal->exponent) : !word.size;
}

static CountStatus parse_unusual_count(Slice word, Count *count) {
    Decimal decimal;
    if (!parse_scientific(word, &decimal))
        return COUNT_ABSENT;
    for (; decimal.exponent < 0 && decimal.digits % 10 == 0; decimal.exponent++)
        decimal.digits /= 10;
    bool is_rounded = decimal.exponent < -MOST_DECIMALS;
    int decimals = decimal.exponent < 0 ? -decimal.exponent : 0;
    count->decimals = is_rounded ? MOST_DECIMALS : (unsigned)decimals;
    if (!number_scale(decimal, (int)count->decimals, &count->digits))
        return COUNT_TOO_LARGE;
    count->is_distorted = is_rounded && count->digits < FEWEST_ROUNDED_UNITS;
    for (; count->decimals && count->digits % 10 == 0; count->decimals--)
        count->digits /= 10;
    return count->digits > MAX_COST ? COUNT_TOO_LARGE : COUNT_READ;
}

CountStatus stack_line_pop_count(Slice *line, Count *count) {
    *count = (Count){0};
    size_t digits = scan_trailing_digits(slice_end(*line), &count->digits);
    if (digits && digits < line->size && is_blank(line->data[line->size - digits - 1])) {
        *line = slice_trim_end(slice_take(*line, line->size - digits - 1));
        return COUNT_READ;
    }
    Slice rest = *line;
    Slice word = slice_pop_word(&rest);
    CountStatus status =
        number_parse(word, &count->digits) ? COUNT_READ : parse_unusual_count(word, count);
    if (status == COUNT_READ)
        *line = rest;
    return status;
}
