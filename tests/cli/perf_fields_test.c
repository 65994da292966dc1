/* `perf script -F`. The blanks in these lines are perf 6.1's. */
#include "support/run.h"

#define STACK "\t            1152 load+0x19 (/opt/app)\n\t            1185 main+0x16 (/opt/app)\n"
#define TIMED "             app 32705 [001]  1026.868832: "
#define LONE "     7fc708f32ce9 load+0x149 (/opt/app)"

static Run fold_twice(const char *sample) {
    return run("ghcflame --to folded %s", write_file("in", format_text("%s%s", sample, sample)));
}

Test(perf_fields, before_a_stack) {
    static const char *const forms[][2] = {
        {"app 327 [000] U      1025.780995:          3 cycles: ", "app;main;load 6\n"},
        {"app K      1025.780995:          3 cycles: ", "app;main;load 6\n"},
        {"Thread U  1025.780995:          3 cycles: ", "Thread_U;main;load 6\n"},
        {"app 327 2026-03-02 15:27:00.279719  1025.780995: 3 cycles: ", "app;main;load 6\n"},
        {"app 32/33 [000] U     2026-03-02 15:27:00.279719    3 cycles: ", "app;main;load 6\n"},
        {"app 327  1025.780995:                0", "app;main;load 2\n"},
        {"app 32702 ", "app;main;load 2\n"},
        {"app 32702", "app;main;load 2\n"},
        {"app 32702          3 ", "app;main;load 6\n"},
        {"app      32702 ", "app;main;load 65404\n"},
        {"app          3 cycles: ", "app;main;load 6\n"},
        {"app cycles: ", "app;main;load 2\n"},
        {"app ", "app;main;load 2\n"},
        {"32702 ", "main;load 2\n"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        expect_lines(quiet_output(fold_twice(format_text("%s\n" STACK "\n", forms[i][0]))),
                     forms[i][1]);
}

Test(perf_fields, after_a_stack) {
    static const char *const endings[] = {" ABI:2    AX:0x98d ", " ilen: 3 insn: 48 01 d0",
                                          "       1a2b3c4d5", "\n|7        f(1, 2 ? a: b);"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        const char *sample = format_text("app 3 1.5: 3 cycles: \n" STACK "%s\n", endings[i]);
        expect_lines(quiet_output(fold_twice(sample)), "app;main;load 6\n");
    }
}

Test(perf_fields, around_a_lone_frame) {
    static const char *const lines[] = {
        TIMED "         1 faults:                0" LONE,
        TIMED "         1 faults:      55d0c0de1234 table+0x8 (/opt/app)" LONE,
        TIMED "         1 faults:       1e05080021 |OP N/A|LVL N/A or N/A|BLK  N/A" LONE,
        TIMED "         1 faults: " LONE " ilen: 2 insn: 31 c0",
        TIMED "         1 faults: " LONE "       1a2b3c4d5 4K N/A",
        TIMED "               0" LONE,
        TIMED "     7fc708f32ce9 load+0x1 (/opt/app+0x1101)",
        ("             app 32705 " LONE),
        "             app cycles:      7fc708f32ce9 load",
    };
    for (size_t i = 0; i < COUNT_OF(lines); i++)
        expect_lines(quiet_output(fold_twice(format_text("%s\n", lines[i]))), "app;load 2\n");
}

Test(perf_fields, a_title_is_not_a_bare_heading) {
    Run titled = run("ghcflame --to folded %s", write_file("in", "Run 2\napp 7 \n" STACK "\n"));
    expect_lines(titled.out, "app;main;load 1\n");
    expect_contains(titled.err, "in:1: skipped");
}

Test(perf_fields, stacks_without_headings_are_refused) {
    expect_failure(fold_twice("\n" STACK "\n"), 1, "include comm,tid,time");
    expect_failure(fold_twice("     7fc708f32ce9 load\n"), 1, "include comm,tid,time");
}

Test(perf_fields, a_logs_prefix_is_refused) {
    expect_failure(fold_twice("2026-03-02T10:15:00Z " TIMED "1 cycles: " LONE "\n"), 1,
                   "in:1: other text");
    expect_failure(fold_twice("job | app 3 1.5: 3 cycles: \njob | \t" LONE "\njob | \n"), 1,
                   "in:2: other text");
}
