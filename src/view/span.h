/* One frame at one place in a tree or a chart, before there are any pixels. */
#pragma once

#include "model/frame.h"

typedef struct {
    FrameId frame;
    uint32_t depth;        /* 0 for the outermost */
    uint64_t start, width; /* along the x axis, in cost or in nanoseconds */
    uint64_t total;        /* the cost within it */
    uint64_t base_total;   /* the same in the earlier profile of a comparison */
} Span;

/* Always depth first: each span is followed by the spans within it. */
typedef ARRAY(Span) Spans;
