#include "support/run.h"

static Run read_with(const char *arguments, const char *label, const char *source) {
    write_file("in",
               format_text("{\n\"program\": \"app\",\n\"arguments\": [%s],\n\"total_time\":   "
                           "0,42,\n\"total_ticks\": 7,\n"
                           "\"tick_interval\": 1000,\n\"total_alloc\":16,\n\"cost_centres\": [\n"
                           "{\"id\": 9, \"label\": \"%s\", \"module\": \"M\", \"src_loc\": \"%s\", "
                           "\"is_caf\": false}]\n,\n"
                           "\"profile\": {\"id\": 9, \"entries\": 1, \"alloc\": 16, \"ticks\": 7, "
                           "\"children\": []}\n}\n",
                           arguments, label, source));
    return run("ghcflame --to folded -S in");
}

Test(json, labels_with_and_without_escapes) {
    static const char *const cases[][2] = {
        {"say\"hi\"", "say\"hi\""}, {"say\\\"hi\\\"", "say\"hi\""}, {"f.\\\\", "f.\\"},
        {"a\", \"b", "a\", \"b"},   {"tab\there", "tab here"},      {"\\u00e9\\ud83d\\udd25", "é🔥"},
        {"a\"}b", "a\"}b"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_lines(quiet_output(read_with("", cases[i][0], "<built-in>")),
                     format_text("M.%s 7\n", cases[i][1]));
}

Test(json, windows_paths_with_and_without_escapes) {
    static const char *const sources[] = {"src\\new\\top.hs:1", "src\\\\new\\\\top.hs:1"};
    for (size_t i = 0; i < COUNT_OF(sources); i++)
        expect_lines(quiet_output(read_with("", "f", sources[i])), "M.f [src\\new\\top.hs:1] 7\n");
}

Test(json, arguments_that_break_the_syntax) {
    static const char *const arguments[] = {"\"a\"b\"", "\"C:\\dir\\\", \"C:\\\"",
                                            "\"{\"k\": [\"v\"]}\"", "\"a\\\", \", \"b\""};
    for (size_t i = 0; i < COUNT_OF(arguments); i++)
        expect_lines(quiet_output(read_with(arguments[i], "f", "<built-in>")), "M.f 7\n");
}

Test(json, a_formatter_changes_nothing) {
    const char *path = sample("logstats-json.prof");
    const char *expected = output_of("ghcflame --to folded %s", path);
    expect_lines(output_of("jq -S . %s | sed 's/$/\\r/' | ghcflame --to folded", path), expected);
    expect_lines(
        output_of("jq -c '{profile, more: {a: [\"]\\\"\"]}} + .' %s | ghcflame --to folded", path),
        expected);
    expect_lines(output_of("(echo Title; cat %s) | ghcflame --to folded", path), expected);
}

Test(json, damage_is_named) {
    const char *path = sample("logstats-json.prof");
    expect_failure(run("head -c -2000 %s | ghcflame", path), 1, "the JSON ends early");
    expect_failure(run("sed 's/\"total_ticks\": /&9/' %s | ghcflame", path), 1,
                   "the rows add up to");
    expect_failure(run("sed 's/\"profile\": {\"id\": /&99999/' %s | ghcflame", path), 1,
                   "which is not listed");
    expect_failure(run("echo '{\"name\": \"package\"}' | ghcflame"), 1,
                   "not a whole report from `+RTS -pj`");
}
