#include "base/natural.h"

#include "base/slice.h"

/* Removes the digits at the start of `*text`, and returns them without leading zeros. */
static Slice shift_number(const char **text) {
    const char *start = *text + strspn(*text, "0");
    *text = start + strspn(start, "0123456789");
    return slice_between(start, *text);
}

static int compare_numbers(Slice a, Slice b) {
    if (a.size != b.size)
        return a.size < b.size ? -1 : 1;
    return slice_compare(a, b);
}

static int rank(char byte) {
    if (byte == '/')
        return 1;
    return byte ? (unsigned char)byte + 1 : 0;
}

int natural_compare(const char *a, const char *b) {
    int order = 0;
    for (const char *x = a, *y = b; !order && (*x || *y);) {
        if (is_digit(*x) && is_digit(*y))
            order = compare_numbers(shift_number(&x), shift_number(&y));
        else
            order = rank(*x++) - rank(*y++);
    }
    return order ? order : strcmp(a, b);
}
