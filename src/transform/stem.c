#include "transform/stem.h"

#include <ctype.h>

bool stem_is_made_up(const Frame *frame) {
    return frame->kind == FRAME_COST_CENTRE && slice_is(frame->source, "<no location info>");
}

static bool is_word(Slice text) {
    for (size_t i = 0; i < text.size; i++)
        if (!islower((unsigned char)text.data[i]))
            return false;
    return true;
}

/* GHC prints a unique only for a CAF that is not exported: an r and a number in base 62. Anywhere
 * else an ending such as _rgb8 is a person's. Empty if there is none. */
static Slice unique_of(Slice label) {
    Slice unique = slice_drop(label, slice_find_last(label, '_') + 1);
    if (unique.size < 3 || unique.size > 7 || unique.data[0] != 'r' ||
        !slice_contains(label, "CAF:"))
        return SLICE("");
    for (size_t i = 0; i < unique.size; i++)
        if (!isalnum((unsigned char)unique.data[i]))
            return SLICE("");
    return unique;
}

Slice stem_without_unique(Slice label) {
    Slice unique = unique_of(label);
    return unique.size ? slice_take(label, label.size - unique.size - 1) : label;
}

Slice stem_without_number(Slice label) {
    while (label.size > 1 && is_digit(label.data[label.size - 1]))
        label.size--;
    return label;
}

Slice stem_of_name(Slice name) {
    Slice stem = stem_without_unique(name);
    if (stem.size == name.size)
        return name;
    Slice bare = stem_without_number(stem);
    if (slice_ends_with(bare, "CAF:lvl") || slice_ends_with(bare, "CAF:ds"))
        return bare;
    return is_word(unique_of(name)) ? name : stem;
}

Slice stem_origin(Slice label) {
    if (slice_starts_with(label, "CAF:"))
        label = slice_drop(label, strlen("CAF:"));
    while (label.size > 2 && label.data[0] == '$' && islower((unsigned char)label.data[1]))
        label = slice_drop(label, 2);
    return label;
}

/* A late cost centre's span covers just the name as it was written, which tells the 1 of $csha1
 * from that of $cshow1. */
Slice stem_of_written(Slice label, size_t columns) {
    if (slice_starts_with(label, "CAF:"))
        return stem_without_unique(label);
    if (!columns || !slice_starts_with(label, "$"))
        return label;
    size_t size = label.size - stem_origin(label).size + columns;
    return size >= stem_without_number(label).size ? slice_take(label, size) : label;
}
