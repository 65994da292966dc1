/* Runs commands as a user would, and checks what they print. */
#pragma once

#include "support/scratch.h"

#include <criterion/criterion.h>
#include <stdint.h>

typedef struct {
    const char *command;
    int status;
    const char *out, *err;
} Run;

/* Runs a shell command in the scratch folder, with the program under test on PATH as `ghcflame`
 * and the samples in "$SAMPLES". A sanitizer's report fails the test. */
__attribute__((format(printf, 1, 2))) Run run(const char *format, ...);

/* The standard output of a command that must succeed with nothing on standard error. */
#define output_of(...) quiet_output(run(__VA_ARGS__))
const char *quiet_output(Run result);

void expect_contains(const char *text, const char *part);
void expect_lacks(const char *text, const char *part);

/* The same lines, in any order. */
void expect_lines(const char *text, const char *expected);

/* That status, nothing on standard output, and `message` within standard error. */
void expect_failure(Run result, int status, const char *message);

/* The sum of the whole numbers that end the lines, as in folded stacks. */
uint64_t sum_of_counts(const char *lines);
