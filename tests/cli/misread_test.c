/* Files that could pass for something else, and damage that could pass unseen. */
#include "support/run.h"

#define FOLD "ghcflame --to folded "
#define REPORT "\"$SAMPLES/logstats.prof\""
#define JSON "\"$SAMPLES/logstats-json.prof\""

static const char perf[] = "app 7 1.5: 1 cycles:\n\t1f load (/app)\n\t2f main (/app)\n\n"
                           "app 7 1.6: 1 cycles:\n\t2f main (/app)\n\n";

static Run fold(const char *flags, const char *text) {
    return run(FOLD "%s %s", flags, write_file("in", text));
}

static void write_each_text_format(void) {
    write_file("perf", perf);
    write_file("xray", "main; 10\nmain;load; 4\nmain;save; 3\n");
    output_of("cp " REPORT " prof; cp " JSON " json; seq 30000 | sed 's/.*/é;🔥& 2/' > folded");
}

static const char *const text_formats[] = {"prof", "json", "folded", "perf", "xray"};

Test(misread, utf16_is_read_in_every_format) {
    write_each_text_format();
    for (size_t i = 0; i < COUNT_OF(text_formats); i++) {
        const char *name = text_formats[i];
        const char *expected = output_of(FOLD "%s", name);
        cr_expect_str_eq(output_of("iconv -f UTF-8 -t UTF-16 %s | " FOLD, name), expected);
        cr_expect_str_eq(
            output_of("(printf '\\376\\377'; iconv -f UTF-8 -t UTF-16BE %s) | gzip | " FOLD, name),
            expected);
    }
    expect_failure(run("iconv -f UTF-8 -t UTF-16 folded | head -c -1 | " FOLD), 1, "cut short");
    expect_failure(run("printf '\\377\\376\\1\\334a\\0' | " FOLD), 1, "UTF-16 text is corrupt");
}

Test(misread, a_hole_is_refused_in_every_format) {
    write_each_text_format();
    for (size_t i = 0; i < COUNT_OF(text_formats); i++)
        expect_failure(run("sed '3s/[a-z1-9]/&\\x00\\x00/' %s | " FOLD, text_formats[i]), 1, "NUL");
    expect_failure(run("sed 's/\"label\": \"M/&\\x00/' json | " FOLD), 1, "NUL");
}

Test(misread, a_lone_nul_is_only_a_character) {
    expect_lines(output_of("printf 'a;b\\0c 1\\na 2\\n' | " FOLD), "a;b\uFFFDc 1\na 2\n");
}

Test(misread, keep_going_drops_the_line_with_a_hole) {
    output_of("(printf 'a;b 1\\na;c'; head -c 300000 /dev/zero; printf 'd 2\\na;e 3\\n') > in");
    expect_failure(run(FOLD "in"), 1, "in:2: there are NUL bytes");
    expect_lines(run(FOLD "--keep-going in").out, "a;b 1\na;e 3\n");
    expect_contains(run("ghcflame --keep-going in").out, "Partial: in is damaged");
}

Test(misread, only_gzip_data_or_padding_may_follow_gzip_data) {
    output_of("echo 'a;b 1' | gzip > z");
    expect_lines(output_of("(cat z z; head -c 512 /dev/zero) | " FOLD), "a;b 2\n");
    expect_failure(run("(cat z; echo 'a;c 1') | " FOLD), 1, "gzip data is followed by");
    expect_failure(run("(cat z; head -c 9 /dev/zero; cat z) | " FOLD), 1, "is followed by");
}

Test(misread, a_bad_checksum_loses_nothing) {
    output_of("seq 30000 | sed 's/.*/a;f& 1/' | gzip > z; (head -c -8 z; printf 12345678) > in");
    expect_failure(run(FOLD "in"), 1, "in: the gzip data is corrupt");
    cr_expect_eq(sum_of_counts(run(FOLD "--keep-going in").out), 30000);
}

Test(misread, a_report_after_many_retainer_censuses) {
    cr_expect_str_eq(output_of("(seq 3000 | sed 's/.*/Retainer Profiling: &, at 0.5 seconds\\n"
                               "\\tMax auxiliary stack size = 136/'; cat " REPORT ") | " FOLD),
                     output_of(FOLD REPORT));
}

Test(misread, a_report_without_its_header_or_indentation) {
    expect_failure(run("tail -n 20 " REPORT " | " FOLD), 1, "lack their header");
    expect_failure(run("tr -s ' ' < " REPORT " | " FOLD), 1, "indentation");
}

Test(misread, json_arguments_stay_private) {
    static const char *const edits[] = {
        "s/^\"arguments\": \\[/\"ci-run\": 5,\\n&\"hunter2\", /",
        "s/^\"arguments\": \\[/&\"{\\n\"a\": [\"b\"],\\n\"program\": \"hunter2\"\\n}\", /",
        "s/^\"arguments\": \\[/&\"x\"], \"program\": \"hunter2\", \"y\": [/",
    };
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        output_of("sed '%s' " JSON " > in; grep -q hunter2 in", edits[i]);
        cr_expect_str_eq(output_of(FOLD "in"), output_of(FOLD JSON));
        expect_lacks(output_of("ghcflame in"), "hunter2");
    }
    Run broken = fold("", "{\"arguments\": \"hunter2\" and then enough text to be no cut}");
    expect_failure(broken, 1, "not the JSON of a GHC report, at byte");
    expect_lacks(broken.err, "hunter2");
}

Test(misread, logs_and_tables_are_not_folded_stacks) {
    static const char *const cases[][2] = {
        {"10:15:00 app 291\n10:15:01 app 292\n", "not a profile"},
        {"2026-03-02T10:15:00Z main;load 3\n", "not a profile"},
        {"listening on port 80\nserved a page; status 200\n", "not a profile"},
        {"Passed 12\nAll is well\nDone\n", "not a profile"},
        {"total: 12\nfailed: 1\n", "not a profile"},
        {"THUNK\t24\nARR_WORDS\t4096\n", "not a profile"},
        {"  app`load+0x1f\n  app`main+0x9\n    5\n", "not a profile"},
        {"BEGIN_SAMPLE 0.1\nTHUNK 24\n", "heap profile"},
        {"CPU ID FUNCTION:NAME\n", "DTrace"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_failure(fold("", cases[i][0]), 1, cases[i][1]);
    expect_lines(quiet_output(fold("--from folded", "THUNK\t24\n")), "THUNK 24\n");
}

Test(misread, plain_stacks_are_still_believed) {
    static const char *const files[] = {
        "load 3\nsave 4\n",
        "operator new(unsigned long) 3\n",
        "GC Thread main loop;void f(int, int) 3\n",
        "main; load; decode 3\n",
    };
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_lines(quiet_output(fold("", files[i])), files[i]);
}

Test(misread, counts_are_rounded_only_where_it_does_not_matter) {
    expect_lines(quiet_output(fold("", "a 0.30000000000000004\nb 0.1234567896\nc 2.0e-9\n")),
                 "a 0.3\nb 0.12345679\nc 0.000000002\n");
    expect_failure(fold("", "a 1\nb 1e-10\n"), 1, "in:2: this count is too small");
    expect_failure(fold("", "a 1.5e-9\n"), 1, "nine decimals");
}

Test(misread, its_own_output_is_read_back) {
    const char *operators = quiet_output(fold("--reverse", "a;#. 5\na;# 2\na;b 1\n"));
    expect_lines(quiet_output(fold("--reverse", operators)), "a;#. 5\na;# 2\na;b 1\n");
    const char *threads = quiet_output(fold("--per-thread --reverse", perf));
    expect_lines(quiet_output(fold("--reverse", threads)),
                 "thread 7;app;main 1\nthread 7;app;main;load 1\n");
    expect_lines(quiet_output(fold("--reverse", "a;thread 3 4\na;b 1 2\n")),
                 "thread;a 3 4\nb;a 1 2\n");
}

Test(misread, a_second_pass_uses_tmpdir) {
    const char *command =
        "gzip < \"$SAMPLES/logstats.eventlog\" | TMPDIR=room " FOLD "--start parse";
    expect_failure(run("%s", command), 1, "temporary file in room");
    cr_expect_gt(sum_of_counts(output_of("mkdir room; %s; rmdir room", command)), 0);
}
