/* Runs tests/shared-cases.tsv, as the viewer's tests also do. */
#include "layout/axis.h"
#include "layout/label.h"
#include "render/color.h"
#include "support/run.h"
#include "view/figures.h"

enum { MOST_FIELDS = 5 };

static uint64_t whole(const char *text) {
    return strtoull(text, NULL, 10);
}

static const char *count(char **given) {
    return format_text("%s", number_grouped(whole(given[0]), (unsigned)whole(given[1])).text);
}

static const char *duration(char **given) {
    return format_text("%s", number_duration(strtod(given[0], NULL)).text);
}

static const char *bytes(char **given) {
    return format_text("%s", number_bytes(strtod(given[0], NULL)).text);
}

static const char *share(char **given) {
    return format_text("%s", number_percent(whole(given[0]), whole(given[1]), 2).text);
}

static const char *growth(char **given) {
    return format_text("%s", figure_relative_change(whole(given[0]), whole(given[1])).text);
}

static const char *color(char **given) {
    return format_text("%zu", change_position(whole(given[0]), whole(given[1])));
}

static const char *label(char **given) {
    Label fitted = label_fit(slice_of(given[0]), whole(given[1]));
    return format_text("%.*s%s%.*s", SLICE_ARGS(fitted.stem), fitted.is_cut ? "…" : "",
                       SLICE_ARGS(fitted.tail));
}

static const char *axis(char **given) {
    AxisMarks marks = axis_marks(whole(given[0]), whole(given[1]), whole(given[2]));
    const char *text = "";
    for (size_t i = 0; i < marks.count; i++)
        text = format_text("%s%s%.0f=%s", text, i ? "; " : "", 100 * marks.items[i].position,
                           marks.items[i].label.text);
    free(marks.items);
    return text;
}

static const char *apply(const char *name, char **given) {
    static const struct {
        const char *name;
        const char *(*apply)(char **given);
    } rules[] = {{"count", count},   {"duration", duration}, {"bytes", bytes}, {"share", share},
                 {"growth", growth}, {"color", color},       {"label", label}, {"axis", axis}};
    for (size_t i = 0; i < COUNT_OF(rules); i++)
        if (strcmp(name, rules[i].name) == 0)
            return rules[i].apply(given);
    return "(no such rule)";
}

static void expect_case(char *line) {
    const char *quoted = format_text("%s", line);
    char *fields[MOST_FIELDS] = {strsep(&line, "\t"), "", "", "", ""};
    size_t last = 0;
    while (line && last + 1 < MOST_FIELDS)
        fields[++last] = strsep(&line, "\t");
    const char *result = apply(fields[0], fields + 1);
    cr_expect_str_eq(*result ? result : "(none)", fields[last], "%s: got %s", quoted, result);
}

Test(shared_cases, hold_in_c) {
    char *text = strdup(read_file(sample("../tests/shared-cases.tsv")).data);
    size_t cases = 0;
    for (char *rest = text; rest;) {
        char *line = strsep(&rest, "\n");
        if (!*line || *line == '#')
            continue;
        expect_case(line);
        cases++;
    }
    cr_expect_gt(cases, 0);
    free(text);
}
