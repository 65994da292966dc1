/* Whether a file is the one that a frame was compiled from. A profile has no checksums, and a
 * file's date says nothing after a checkout, so the evidence is the frame's name and span. */
#pragma once

#include "model/frame.h"
#include "source/text.h"

typedef struct {
    bool fits;     /* the span lies on code that it could have been made from */
    bool is_named; /* the function's name is in the file, there or elsewhere */
} Fit;

/* Start with `fitter_new`, for each file. */
typedef struct {
    const Text *text;
    bool is_preprocessed;
    size_t searches_left; /* of the whole text, so that a large file cannot take quadratic time */
} Fitter;

Fitter fitter_new(const Text *text, Slice path);

/* A frame without a span fits, and one without a name of its own is then also named. */
Fit fitter_judge(Fitter *fitter, const Frame *frame);
