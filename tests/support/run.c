#include "support/run.h"

#include "base/arena.h"
#include "base/memory.h"
#include "base/writer.h"

#include <sys/wait.h>

enum { SHOWN = 2000 };

Run run(const char *format, ...) {
    const char *program = getenv("GHCFLAME");
    cr_assert_not_null(program, "GHCFLAME must name the program; run `make test`");
    Arena storage = {0};
    va_list arguments;
    va_start(arguments, format);
    Run result = {.command = copy_text(arena_vformat(&storage, format, arguments))};
    va_end(arguments);
    arena_free(&storage);

    scratch_folder();
    int status = system(format_text(
        "PATH=\"${GHCFLAME%%/*}:$PATH\"; (%s\n) </dev/null >.stdout 2>.stderr", result.command));
    result.status = WIFEXITED(status) ? WEXITSTATUS(status) : -1;
    result.out = read_file(".stdout").data;
    result.err = read_file(".stderr").data;
    cr_assert(!strstr(result.err, "Sanitizer") && !strstr(result.err, "runtime error"), "%s\n%.*s",
              result.command, SHOWN, result.err);
    return result;
}

const char *quiet_output(Run result) {
    cr_assert(result.status == 0 && !*result.err, "`%s` gave status %d and: %.*s", result.command,
              result.status, SHOWN, result.err);
    return result.out;
}

void expect_contains(const char *text, const char *part) {
    cr_expect(strstr(text, part), "`%s` is not in:\n%.*s", part, SHOWN, text);
}

void expect_lacks(const char *text, const char *part) {
    const char *found = strstr(text, part);
    cr_expect(!found, "`%s` is present, at: %.200s", part, found);
}

static int compare_lines(const void *a, const void *b) {
    return slice_compare(*(const Slice *)a, *(const Slice *)b);
}

static const char *sorted_lines(const char *text) {
    ARRAY(Slice) lines = {0};
    ARRAY_RESERVE(lines, 1);
    for (Slice rest = slice_of(text); rest.size;)
        ARRAY_PUSH(lines, slice_split(&rest, '\n'));
    qsort(lines.items, lines.count, sizeof(Slice), compare_lines);
    Writer sorted = {0};
    for (size_t i = 0; i < lines.count; i++)
        write_format(&sorted, "%.*s\n", SLICE_ARGS(lines.items[i]));
    const char *result = copy_text(writer_contents(&sorted));
    writer_free(&sorted);
    free(lines.items);
    return result;
}

void expect_lines(const char *text, const char *expected) {
    const char *got = sorted_lines(text);
    const char *wanted = sorted_lines(expected);
    cr_expect(strcmp(got, wanted) == 0, "got:\n%.*s\nexpected:\n%.*s", SHOWN, got, SHOWN, wanted);
}

void expect_failure(Run result, int status, const char *message) {
    cr_expect_eq(result.status, status, "`%s` gave status %d and: %.*s", result.command,
                 result.status, SHOWN, result.err);
    cr_expect(!*result.out, "`%s` wrote output and then failed", result.command);
    expect_contains(result.err, message);
}

uint64_t sum_of_counts(const char *lines) {
    uint64_t sum = 0;
    for (Slice rest = slice_of(lines); rest.size;) {
        Slice line = slice_split(&rest, '\n');
        uint64_t count = 0;
        cr_assert(number_parse(slice_pop_word(&line), &count), "no count ends %.*s",
                  SLICE_ARGS(line));
        sum += count;
    }
    return sum;
}
