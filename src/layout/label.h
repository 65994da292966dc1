/* Fits a name into a box so that the function's own name is the last thing to go. */
#pragma once

#include "base/slice.h"

/* To be shown as stem, then an ellipsis if `is_cut`, then tail. All are parts of the name. */
typedef struct {
    Slice stem;
    bool is_cut;
    Slice tail; /* the `.\` or `.(...)` that marks a lambda or a pattern within the function */
} Label;

/* The stem is empty if there is no room for a label. The viewer applies the same rule. */
Label label_fit(Slice name, size_t cells);
