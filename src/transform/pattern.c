#include "transform/pattern.h"

#include "base/utf8.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <pcre2.h>

/* The limits are for one name. Backtracking can otherwise take exponential time. */
enum { MAX_STEPS = 1000000, MAX_KIBIBYTES = 16 << 10, QUOTED_CELLS = 60 };

/* Characters and not bytes, and JavaScript's meaning of `$`, `\u` and unset groups. */
static const uint32_t dialect = PCRE2_UTF | PCRE2_MATCH_INVALID_UTF | PCRE2_NEVER_BACKSLASH_C |
                                PCRE2_DOLLAR_ENDONLY | PCRE2_ALT_BSUX | PCRE2_MATCH_UNSET_BACKREF;

typedef struct {
    pcre2_code *code;
    pcre2_match_data *result;
    pcre2_match_context *limits;
    int fault; /* PCRE2's first error, or 0 */
} Regex;

static Regex regex_compile(const char *pattern) {
    Regex regex = {.result = pcre2_match_data_create(1, NULL),
                   .limits = pcre2_match_context_create(NULL)};
    if (!regex.result || !regex.limits)
        memory_exhausted();
    pcre2_set_match_limit(regex.limits, MAX_STEPS);
    pcre2_set_heap_limit(regex.limits, MAX_KIBIBYTES);
    int fault = 0;
    PCRE2_SIZE offset = 0;
    regex.code =
        pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED, dialect, &fault, &offset, NULL);
    if (regex.code)
        pcre2_jit_compile(regex.code, PCRE2_JIT_COMPLETE); /* if it fails, PCRE2 interprets */
    else
        regex.fault = fault;
    return regex;
}

static void regex_free(Regex *regex) {
    pcre2_code_free(regex->code);
    pcre2_match_data_free(regex->result);
    pcre2_match_context_free(regex->limits);
}

static int regex_run(const Regex *regex, Slice text, uint32_t flags) {
    return pcre2_match(regex->code, (PCRE2_SPTR)text.data, text.size, 0, flags, regex->result,
                       regex->limits);
}

static bool regex_finds(Regex *regex, Slice text) {
    int outcome = regex_run(regex, text, 0);
    if (outcome == PCRE2_ERROR_JIT_STACKLIMIT)
        outcome = regex_run(regex, text, PCRE2_NO_JIT);
    if (outcome < 0 && outcome != PCRE2_ERROR_NOMATCH)
        regex->fault = outcome;
    return outcome >= 0;
}

static bool name_matches(const Name *name, Regex *regex) {
    return regex_finds(regex, name->shown) ||
           (name->qualified.data != name->shown.data && regex_finds(regex, name->qualified));
}

static bool name_contains(const Name *name, const char *text) {
    return slice_contains(name->shown, text) || slice_contains(name->qualified, text);
}

/* These are part of `Main.main`, `GHC.Num.*` and `GHC.Num.+`, but nobody means that by them. */
static bool means_any_name(const char *pattern) {
    return strcmp(pattern, ".") == 0 || strcmp(pattern, ".*") == 0 || strcmp(pattern, ".+") == 0;
}

static bool is_literal(const bool *chosen, const Names *names, const char *pattern) {
    if (means_any_name(pattern))
        return false;
    for (size_t frame = 0; frame < names->count; frame++)
        if (chosen[frame] && name_contains(&names->items[frame], pattern))
            return true;
    return false;
}

static bool explain_fault(const Regex *regex, const char *option, Slice pattern, Log *log) {
    PCRE2_UCHAR cause[128];
    pcre2_get_error_message(regex->fault, cause, sizeof cause);
    Slice quoted = utf8_take_cells(pattern, QUOTED_CELLS);
    return LOG_ERROR(log, NOWHERE, "%s '%.*s%s' is part of no name, and %s: %s", option,
                     SLICE_ARGS(quoted), quoted.size < pattern.size ? "…" : "",
                     regex->code ? "backtracks too much as a regular expression"
                                 : "is not a regular expression",
                     (const char *)cause);
}

bool pattern_narrow(bool *chosen, const Names *names, const char *option, const char *pattern,
                    Log *log) {
    if (is_literal(chosen, names, pattern)) {
        for (size_t frame = 0; frame < names->count; frame++)
            chosen[frame] = chosen[frame] && name_contains(&names->items[frame], pattern);
        return true;
    }
    Regex regex = regex_compile(pattern);
    for (size_t frame = 0; !regex.fault && frame < names->count; frame++)
        chosen[frame] = chosen[frame] && name_matches(&names->items[frame], &regex);
    bool succeeded = !regex.fault || explain_fault(&regex, option, slice_of(pattern), log);
    regex_free(&regex);
    return succeeded;
}
