#include "layout/axis.h"

uint64_t axis_round_step(uint64_t least) {
    uint64_t power = 1;
    while (power < least / 10 + (least % 10 != 0))
        power *= 10;
    static const uint64_t multiples[] = {1, 2, 5};
    for (size_t i = 0; i < COUNT_OF(multiples); i++)
        if (power * multiples[i] >= least)
            return power * multiples[i];
    return power * 10;
}

/* All marks use the unit that suits the last one. */
static Numeral label_of(uint64_t time, uint64_t latest) {
    static const char *const units[] = {" ns", " µs", " ms", " s"};
    unsigned unit = 0;
    for (; latest >= 1000 && unit + 1 < COUNT_OF(units); latest /= 1000)
        unit++;
    return numeral_append(number_grouped(time, 3 * unit), units[unit]);
}

AxisMarks axis_marks(uint64_t origin, uint64_t length, size_t most) {
    AxisMarks marks = {0};
    uint64_t step = axis_round_step(length / (most > 2 ? most : 2) + 1);
    for (Wide offset = (step - origin % step) % step; length && offset <= length; offset += step)
        ARRAY_PUSH(marks, (AxisMark){(double)offset / (double)length,
                                     label_of(origin + (uint64_t)offset, origin + length)});
    return marks;
}
