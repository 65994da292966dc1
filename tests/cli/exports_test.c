/* Each export is read back by a program that people use it with. */
#include "support/run.h"

#define HOSTILE_NAMES "a\"b\\\n=1+2\n<b>&amp</b>\nx|y\\|`z`\n[l](u) *e* @me\n(1) #x, y\n"

static void write_hostile_stacks(void) {
    write_file("names", HOSTILE_NAMES);
    output_of("sed 's/$/ 5/' names > in");
}

/* Stored files depend on this. A change that fails it needs a new version number. */
Test(exports, the_json_form_is_fixed) {
    cr_expect_str_eq(
        output_of("ghcflame --to json --top 1 %s | jq -c .", sample("logstats.prof")),
        "{\"version\":1,\"program\":\"logstats\",\"metric\":\"time\",\"unit\":\"ticks\","
        "\"unit_ns\":1000000,\"total\":1202,\"exact\":true,\"caveat\":\"GC not "
        "included\",\"notices\":[],\"functions\":["
        "{\"name\":\"LogStats.Visitors.lookupCount\",\"module\":\"LogStats.Visitors\","
        "\"src\":\"LogStats/Visitors.hs:21:1-49\",\"self\":305,\"total\":305,\"entries\":40000}],"
        "\"omitted\":{\"count\":124,\"self\":897,\"total\":null,\"entries\":26345361}}\n");
    cr_expect_str_eq(
        output_of("echo 'f 4 2.5' | ghcflame --to json | jq -c 'del(.program)'"),
        "{\"version\":1,\"metric\":\"time\",\"unit\":\"samples\",\"total\":2.5,\"base_total\":4,"
        "\"exact\":true,\"notices\":[],\"functions\":[{\"name\":\"f\",\"module\":\"\",\"src\":\"\","
        "\"self\":2.5,\"total\":2.5,\"entries\":null,\"base_self\":4,\"base_total\":4,"
        "\"base_entries\":null,\"self_change\":-1.5,\"total_change\":-1.5}]}\n");
}

Test(exports, json_has_every_function_and_says_when_it_estimates) {
    cr_expect_str_eq(output_of("ghcflame --to json -a %s | jq -c '[.exact, has(\"omitted\"), "
                               ".total == ([.functions[].self] | add)]'",
                               sample("logstats-percent.prof")),
                     "[false,false,true]\n");
}

static const char *query(const char *arguments, const char *sql) {
    return output_of("ghcflame %s -o f.csv && sqlite3 :memory: '.import --csv f.csv f' '%s'",
                     arguments, sql);
}

Test(exports, csv_adds_up_in_sql_even_when_cut) {
    const char *path = sample("logstats.prof");
    const char *sql = "select count(*), sum(self), sum(entries) from f";
    cr_expect_str_eq(query(path, sql), "125|1202|26385361\n");
    cr_expect_str_eq(query(format_text("--top 3 %s", path), sql), "4|1202|26385361\n");
    cr_expect_str_eq(query(write_file("in", "a 1 4\nb 9 2\n"), "select name, self_change from f"),
                     "b|-7\na|3\n");
}

Test(exports, callgrind_annotate_finds_our_own_costs_and_totals) {
    write_file("in", "m;a;b;a;c 400\nm;a 100\nm;b;b;a 20\nm;b 3\nb 50\n");
    const char *command = "ghcflame --to callgrind in > out && callgrind_annotate --threshold=100 "
                          "--show-percs=no --auto=no";
    const char *rows = "out | sed -n 's/^ *\\([0-9]*\\) *???:/\\1 /p'";
    expect_lines(output_of("%s %s | grep -v '^0 '", command, rows), "400 c\n120 a\n53 b\n");
    expect_lines(output_of("%s --inclusive=yes %s", command, rows),
                 "573 all\n523 m\n520 a\n473 b\n400 c\n");
}

Test(exports, callgrind_has_every_metric_with_lines_and_calls) {
    const char *text = output_of("ghcflame --to callgrind %s > out && callgrind_annotate "
                                 "--show-percs=no -I=\"$SAMPLES\"/logstats --tree=caller out",
                                 sample("logstats.prof"));
    expect_contains(text, "1,202 2,555,763,448 26,385,361  PROGRAM TOTALS");
    expect_contains(text, "LogStats.Visitors.recordHit (16,799,007x)");
    expect_contains(text, " 601,056     40,000  lookupCount");
    expect_contains(output_of("echo 'a 1 2' | ghcflame --to callgrind"),
                    "events: Time TimeBefore\nsummary: 2 1\n");
}

Test(exports, dot_bridges_the_functions_that_it_leaves_out) {
    write_file("in", "main;wrapper;hot 90\nmain 10\n");
    const char *plain = output_of("ghcflame --to dot --top 2 in | dot -Tplain");
    expect_contains(plain, "\"hot\\n90.0% (own 90.0%)\"");
    expect_contains(plain, " dashed ");
    expect_lacks(plain, "wrapper");
    expect_lacks(output_of("ghcflame --to dot in | dot -Tplain"), " dashed ");
}

Test(exports, a_trace_keeps_order_and_nesting) {
    write_file("in", "a;b 1\na;c 2.5\na;b 1\n");
    cr_expect_str_eq(output_of("ghcflame --to trace in | jq -c "
                               "'[.traceEvents[] | select(.ph == \"X\") | [.name, .ts, .dur]]'"),
                     "[[\"a\",0,4.5],[\"b\",0,1],[\"c\",1,2.5],[\"b\",3.5,1]]\n");
    cr_expect_str_eq(output_of("ghcflame --to trace %s | jq '[.traceEvents[].dur] | max'",
                               sample("logstats.prof")),
                     "1202000\n");
}

/* Each thread of the sample sleeps for 40 ms between its two bands. */
Test(exports, a_trace_has_threads_and_real_times) {
    cr_expect_str_eq(
        output_of("ghcflame --to trace --focus render %s | jq -c '[.traceEvents[] | "
                  "select(.ph == \"X\")] | group_by(.tid) | map(reduce .[] as $call ({}; "
                  ".gap = ([.gap, $call.ts - (.stop // $call.ts)] | max) | "
                  ".stop = ([.stop, $call.ts + $call.dur] | max)) | .gap > 38000)'",
                  sample("mandel.perf")),
        "[true,true]\n");
}

Test(exports, markdown_is_a_table_of_changes) {
    write_file("in", "m;parse 60 90\nm;gone 40 0\n");
    const char *html =
        output_of("ghcflame in -o out.md && cmark-gfm -e table out.md | sed 's/ align=[^>]*//'");
    expect_contains(html, "<strong>Cost: 100 → 90 samples (-10, -10.0%)</strong>");
    expect_contains(html, "<td><code>parse</code></td>\n<td>60</td>\n<td>90</td>\n<td>+30</td>");
}

Test(exports, names_come_back_as_they_went_in) {
    write_hostile_stacks();
    expect_lines(output_of("ghcflame --to json in | jq -r '.functions[].name'"), HOSTILE_NAMES);
    expect_lines(output_of("ghcflame --to trace in | jq -r '.traceEvents[2:][].name'"),
                 HOSTILE_NAMES);
    expect_lines(output_of("ghcflame --to callgrind in > out && callgrind_annotate --auto=no "
                           "--threshold=100 out | sed -n '/:all$/d; s/.*???://p'"),
                 HOSTILE_NAMES);
    const char *unescape = "sed 's/&lt;/</g; s/&gt;/>/g; s/&quot;/\"/g; s/&amp;/\\&/g'";
    expect_lines(output_of("ghcflame --to dot in | dot -Tsvg | "
                           "sed -n '/white/!d; /own/d; s/<text[^>]*>\\(.*\\)<.text>/\\1/p' | %s",
                           unescape),
                 HOSTILE_NAMES);
    expect_lines(output_of("ghcflame --to markdown in | cmark-gfm --unsafe -e table -e autolink | "
                           "sed -n 's/<td[^>]*><code>\\([^<]*\\)<.code><.td>/\\1/p' | %s",
                           unescape),
                 HOSTILE_NAMES);
}

Test(exports, a_csv_name_is_never_a_formula) {
    write_hostile_stacks();
    const char *names = query("in", "select name from f");
    expect_contains(names, "\n'=1+2\n");
    expect_contains(names, "\na\"b\\\n");
    expect_contains(names, "(1) #x, y\n");
}
