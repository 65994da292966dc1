/* Random stacks whose frames are single letters, so few that recursion is common. A test can work
 * out the right answer with string functions. */
#pragma once

#include "cli/analysis/analysis.h"

enum { LETTER_COUNT = 5, LETTER_STACK_COUNT = 25, LETTER_STACK_DEPTH = 9 };

typedef struct {
    char frames[LETTER_STACK_DEPTH + 1]; /* from the root: "abca" */
    uint64_t before, after;
} LetterStack;

typedef struct {
    LetterStack items[LETTER_STACK_COUNT];
} LetterStacks;

LetterStacks letter_stacks_random(uint64_t seed);

/* As folded stacks with two counts. */
const char *letter_stacks_text(const LetterStacks *stacks);

/* The letter of a frame that was loaded from that text, or NUL for the root. */
char letter_of(const Analysis *analysis, FrameId frame);
