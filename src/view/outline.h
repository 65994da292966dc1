/* The part of the call tree that is wide enough to show, from the roots or from the leaves. */
#pragma once

#include "view/span.h"
#include "view/subject.h"

typedef struct {
    bool from_leaves;
    const uint32_t *ranks; /* siblings follow these, by frame; NULL puts the widest first */
    double min_share;      /* narrower spans are left out, with all that is within them */
    uint64_t whole;        /* what min_share is a share of, if more than the root's width */
    uint32_t max_rows;     /* 0, or 2 and more. From the leaves, time is rows times stacks. */
    size_t max_spans;      /* unless 0, the outline ends abruptly at so many */
} OutlineOptions;

/* The first span is the whole, with FRAME_ALL at depth 0, if it has several parts or cost of its
 * own. A span's width is its total, except that in a comparison a subtree that has vanished keeps
 * the width it had, and widens its callers. From the leaves, so does a stack whose own cost has
 * vanished. The caller frees `items`. */
Spans outline_build(const Subject *subject, const OutlineOptions *options);
