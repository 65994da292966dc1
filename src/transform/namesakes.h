/* Pairs functions that share a module and a name, such as the methods of several instances, by
 * where they are in the source of two builds. */
#pragma once

#include "model/frame.h"

/* All zeros where there is no span. */
typedef struct {
    uint32_t line, column, more_lines, last_column;
} Position;

Position position_of(const Frame *frame);

typedef struct {
    FrameId frame; /* in its own run */
    FrameId pair;  /* FRAME_NONE until it is known */
    FrameKind kind;
    Position position;
    int64_t moves[2]; /* how many lines the functions on either side of it have moved down */
} Namesake;

typedef ARRAY(Namesake) Namesakes;

/* Gives as many as possible of `fresh` the `pair` of one of `known`, and updates that one's
 * position. Sorts both. */
void namesakes_pair(Namesakes *known, Namesakes *fresh);
