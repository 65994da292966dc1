/* Which of the user's lines to show for a frame: its function, and no more of the file. */
#pragma once

#include "source/project.h"

/* Both are included, and count from 1. */
typedef struct {
    uint32_t first, last;
} LineRange;

/* The span's lines. Where GHC's span is just a function's name, they are those of its clauses. */
LineRange excerpt_body(const Text *text, const Frame *frame);

/* By file and then by line: whether it is shown. */
typedef struct {
    const Project *project;
    bool **is_shown; /* NULL for a file with no line to show */
} Excerpts;

Excerpts excerpts_new(const Project *project);
void excerpts_free(Excerpts *excerpts);

/* Adds the start of the frame's body, with its signature or the line before. Does nothing unless it
 * has a line in a file that is sure. */
void excerpts_add(Excerpts *excerpts, const Frames *frames, FrameId frame, uint32_t most_lines);

/* Moves `*range`, which starts as zeros, to the file's next run of shown lines. One blank line
 * does not end a run. False at the end. */
bool excerpts_next(const Excerpts *excerpts, FileId file, LineRange *range);
