#include "read/xray/rate.h"
#include "support/binary_logs.h"
#include "support/run.h"

#define FOLD "ghcflame --to folded "
#define CLANG                                                                                      \
    "clang -O1 -fno-inline -fno-optimize-sibling-calls -pthread -fxray-instrument "                \
    "-fxray-instruction-threshold=1 "
#define MANDEL "$SAMPLES/native/mandel.c "
#define LLVM_STACKS "llvm-xray stack --all-stacks --stack-format=flame --instr_map=app "

#define ENTER(function, clock)                                                                     \
    {                                                                                              \
        1, {                                                                                       \
            clock, function, XRAY_ENTER                                                            \
        }                                                                                          \
    }
#define EXIT(function, clock)                                                                      \
    {                                                                                              \
        1, {                                                                                       \
            clock, function, XRAY_EXIT                                                             \
        }                                                                                          \
    }
#define SAVE(records) xray_save_basic(records, COUNT_OF(records), 1000000000)

static void expect_agreement_with_llvm(const char *log) {
    expect_lines(output_of(FOLD "--per-thread --instr-map app %s", log),
                 output_of(LLVM_STACKS "%s | " FOLD "--per-thread", log));
    expect_lines(output_of(FOLD "--entries --instr-map app %s", log),
                 output_of(LLVM_STACKS "--aggregation-type=count %s | " FOLD "--entries", log));
}

Test(xray, the_basic_sample_agrees_with_llvm) {
    output_of(CLANG MANDEL "-o app");
    expect_agreement_with_llvm("$SAMPLES/mandel-basic.xray");
    const char *stacks = output_of(FOLD "--instr-map app $SAMPLES/mandel-basic.xray");
    expect_lines(stacks, output_of(FOLD "$SAMPLES/mandel-stacks.txt"));
    /* The sum of the outermost calls in mandel-stacks.txt. */
    cr_expect_eq(sum_of_counts(stacks), 207823356 + 98874263 + 97739435 + 105398576 + 101566660);
}

Test(xray, the_flight_recorder_sample_agrees_with_llvm) {
    output_of(CLANG MANDEL "$SAMPLES/native/flight_recorder.c -o app");
    expect_agreement_with_llvm("$SAMPLES/mandel-fdr.xray");
    expect_contains(output_of("cat $SAMPLES/mandel-fdr.xray | " FOLD "--entries --instr-map app"),
                    "\nrender_band;render_tile;render_row 48\n");
}

Test(xray, each_side_of_a_diff_is_named_from_its_own_build) {
    write_file("app.c", "volatile int n;\n#ifdef NEW\nvoid extra(void) { n++; }\n#endif\n"
                        "void leaf(void) { n++; } int main(void) { leaf(); leaf(); }\n");
    output_of(CLANG "app.c -o old && " CLANG "-DNEW app.c -o new");
    output_of(
        "export XRAY_OPTIONS='patch_premain=true xray_mode=xray-basic' "
        "XRAY_BASIC_OPTIONS=func_duration_threshold_us=0; ./old 2>/dev/null; ./new 2>/dev/null");
    const char *command = FOLD "--entries --instr-map new --diff xray-log.old.* xray-log.new.*";
    expect_lines(quiet_output(run("%s --base-instr-map old", command)),
                 "main 1 1\nmain;leaf 2 2\n");
    expect_contains(run("%s", command).err, "give that as --base-instr-map");
}

Test(xray, reads_a_real_ring_that_has_wrapped) {
    write_file("app.c",
               "volatile int n; void leaf(void) { n++; } void mid(void) { leaf(); leaf(); }\n"
               "int main(void) { for (int i = 0; i < 50000; i++) mid(); }\n");
    output_of(CLANG "app.c $SAMPLES/native/flight_recorder.c -o app && ./app 2>/dev/null");
    const char *stacks = output_of(FOLD "--entries --instr-map app xray-log.*");
    uint64_t mids =
        sum_of_counts(output_of(FOLD "--entries --instr-map app xray-log.* | grep '^mid '"));
    cr_expect(mids > 30000 && mids < 50000);
    expect_contains(stacks, format_text("mid;leaf %s\n", number_plain(2 * mids, 0).text));
    expect_contains(output_of("ghcflame --instr-map app xray-log.*"), "the log begins inside");
}

Test(xray, names_functions_from_the_program) {
    write_file("app.cc", "namespace ns { int f(int x, char) { return x; } }\n"
                         "extern \"C\" int f() { return 1; }\nint main() {}\n");
    output_of(CLANG "-fno-exceptions app.cc -o app && strip app -o bare && clang app.cc -o plain");
    ThreadRecord records[] = {ENTER(1, 0), ENTER(2, 0), EXIT(2, 5), EXIT(1, 5)};
    const char *log = SAVE(records);
    expect_lines(output_of(FOLD "--instr-map app %s", log), "ns::f(int, char);f 5\n");
    Run unnamed = run(FOLD "%s", log);
    expect_lines(unnamed.out, "#1;#2 5\n");
    expect_contains(unnamed.err, "--instr-map PROGRAM");
    Run stripped = run(FOLD "--instr-map bare %s", log);
    expect_contains(stripped.out, ");@(");
    expect_contains(stripped.err, "before `strip`");
    expect_failure(run(FOLD "--instr-map plain %s", log), 1, "plain: it has no XRay map");
    expect_failure(run(FOLD "--instr-map app.cc %s", log), 1, "app.cc: this is not an ELF program");
    expect_failure(run(FOLD "--instr-map absent %s", log), 1, "absent: cannot open");
    expect_failure(run(FOLD "--instr-map app $SAMPLES/mandel-basic.xray"), 1,
                   "another program wrote it");
}

Test(xray, refuses_a_program_that_cannot_have_written_the_log) {
    write_file("app.c", "void leaf(void) {} void spin(void) { for (;;); } int main(void) {}\n");
    output_of(CLANG "app.c -o app");
    static const struct {
        ThreadRecord records[2];
        const char *error;
    } cases[] = {
        {{ENTER(1, 0), {1, {5, 1, XRAY_TAIL_EXIT}}},
         "#1 makes a tail call in the log, which `leaf`"},
        {{{1, {0, 1, XRAY_ENTER_WITH_ARGUMENT}}, EXIT(1, 5)}, "#1 records an argument"},
        {{ENTER(2, 0), EXIT(2, 5)}, "#2 returns in the log, which `spin` in app cannot do"},
        {{ENTER(1, 0), ENTER(3, 5)}, "#3 is called by another in the log, which `main`"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_failure(run(FOLD "--instr-map app %s", SAVE(cases[i].records)), 1, cases[i].error);
    ThreadRecord again[] = {ENTER(3, 0), ENTER(1, 0), ENTER(3, 0),
                            EXIT(3, 5),  EXIT(1, 5),  EXIT(3, 5)};
    const char *log = SAVE(again);
    expect_lines(output_of(FOLD "--instr-map app %s", log), "main;leaf;main 5\n");
    expect_lacks(output_of("ghcflame --instr-map app %s", log), "newer than the log");
    expect_contains(output_of("touch -t 202001010000 %s; ghcflame --instr-map app %s", log, log),
                    "app is newer than the log");
}

Test(xray, takes_real_tail_calls_and_arguments) {
    write_file("app.c", "volatile int n;\n"
                        "__attribute__((xray_always_instrument, xray_log_args(1)))\n"
                        "void leaf(int by) { n += by; }\n"
                        "void mid(int by) { leaf(by); } int main(void) { mid(n); }\n");
    output_of(CLANG "-O2 -foptimize-sibling-calls app.c -o app && "
                    "XRAY_OPTIONS='patch_premain=true xray_mode=xray-basic' "
                    "XRAY_BASIC_OPTIONS=func_duration_threshold_us=0 ./app 2>/dev/null");
    expect_lines(output_of(FOLD "--entries --instr-map app xray-log.*"),
                 "main 1\nmain;mid 1\nmain;leaf 1\n");
}

Test(xray, a_ring_corrects_a_turbo_rate_by_its_wall_clock) {
    write_file("app.c", "volatile int n; void leaf(void) { n++; }\n"
                        "int main(void) { for (int i = 0; i < 50000; i++) leaf(); }\n");
    output_of(CLANG "app.c $SAMPLES/native/flight_recorder.c -o app && ./app 2>/dev/null");
    /* Bytes 8 to 15 become 2 to the power of 33 ticks a second. */
    output_of("mv xray-log.* true; (head -c 8 true; "
              "printf '\\0\\0\\0\\0\\2\\0\\0\\0'; tail -c +17 true) > turbo");
    double truth = (double)sum_of_counts(run(FOLD "true").out);
    cr_expect_float_eq((double)sum_of_counts(run(FOLD "turbo").out) / truth, 1, 0.01);
    expect_contains(run("ghcflame turbo").out, "GHz, not the 8.59 that it states");
    expect_lacks(run("ghcflame $SAMPLES/mandel-fdr.xray").out, "that it states");
}

Test(xray, a_rate_needs_stamps_that_agree) {
    XrayStamp stamps[8];
    for (uint64_t i = 0; i < COUNT_OF(stamps); i++)
        stamps[i] = (XrayStamp){i * 2000000, i * 1000};
    cr_expect_eq(xray_true_rate(stamps, 2, 3000000000), 3000000000);
    cr_expect_eq(xray_true_rate(stamps, 8, 2010000000), 2010000000);
    stamps[1].microseconds += 900;
    cr_expect_eq(xray_true_rate(stamps, 8, 3000000000), 2000000000);
    cr_expect_eq(xray_true_rate(stamps, 3, 3000000000), 3000000000);
}

Test(xray, an_outer_exit_ends_the_calls_that_an_exception_left) {
    ThreadRecord records[] = {ENTER(1, 0), ENTER(2, 1),  ENTER(3, 3),
                              EXIT(1, 10), ENTER(3, 20), EXIT(3, 24)};
    expect_lines(run(FOLD "%s", SAVE(records)).out, "#1 1\n#1;#2 2\n#1;#2;#3 7\n#3 4\n");
}

Test(xray, calls_that_never_return_last_until_the_final_record) {
    ThreadRecord records[] = {ENTER(1, 0), ENTER(2, 5), EXIT(2, 7), ENTER(3, 10)};
    const char *log = SAVE(records);
    expect_lines(run(FOLD "%s", log).out, "#1 8\n#1;#2 2\n");
    expect_contains(run("ghcflame %s", log).out, "the log ends inside 2 calls");
}

Test(xray, converts_ticks_and_never_runs_backwards) {
    ThreadRecord records[] = {ENTER(1, 3000), ENTER(2, 6000), EXIT(2, 5000), EXIT(1, 12000)};
    expect_lines(run(FOLD "%s", xray_save_basic(records, 4, 3000000000)).out, "#1 3000\n");
}

Test(xray, refuses_damage) {
    ThreadRecord records[] = {ENTER(1, 0), {1, {2, 1, 9}}, EXIT(1, 5)};
    const char *log = SAVE(records);
    expect_failure(run(FOLD "%s", log), 1, "corrupt at byte 64");
    expect_lines(run(FOLD "--keep-going %s", log).out, "#1 5\n");
    expect_failure(run("head -c 70 %s | " FOLD, log), 1, "cut short at byte 70");
    expect_failure(run("head -c 32 %s | " FOLD, log), 1, "has no calls");
    expect_failure(run(FOLD "%s", xray_save_basic(records, 1, 0)), 1, "corrupt header");
}

static Run fold_text(const char *flags, const char *stacks) {
    return run(FOLD "%s %s", flags, write_file("in", stacks));
}

Test(xray, stacks_of_time_lose_their_callees) {
    const char *stacks = "thread_1;a; 0\nthread_1;a;f(int, T); 70\nthread_1;a;f(int, T);c; 20\n"
                         "thread_2;a; 100\r\nthread_2;a;f(int, T); 60\r\n";
    expect_lines(quiet_output(fold_text("", stacks)), "a 40\na;f(int, T) 110\na;f(int, T);c 20\n");
    expect_contains(output_of("ghcflame in"), "read as times that include callees");
    expect_contains(fold_text("--per-thread", stacks).out, "thread 2;a 40\n");
    expect_failure(fold_text("--end 1", stacks), 1, "need the XRay log itself");
}

Test(xray, stacks_of_counts_do_not) {
    expect_lines(quiet_output(fold_text("--entries", "#1; 3\n#1;#2; 1\n")), "#1 3\n#1;#2 1\n");
    Run guessed = fold_text("", "a; 1\na;b; 3\n");
    expect_lines(guessed.out, "a 1\na;b 3\n");
    expect_contains(guessed.err, "--entries");
    expect_contains(run("ghcflame in").out, "read as counts of calls");
    expect_lines(run(FOLD "--time in").out, "a;b 3\n");
}

Test(xray, folded_stacks_that_end_in_a_semicolon_are_left_alone) {
    expect_lines(quiet_output(fold_text("", "a;b; 3\na; 5\n")), "a 5\na;b 3\n");
}

Test(xray, joining_samples_drops_a_thread_that_took_no_time) {
    ThreadRecord records[] = {{2, {5, 1, XRAY_EXIT}}, ENTER(1, 1000), ENTER(2, 2000), EXIT(2, 3000),
                              ENTER(2, 4000),         EXIT(2, 5000),  ENTER(2, 6000), EXIT(2, 7000),
                              ENTER(2, 8000),         EXIT(2, 9000),  EXIT(1, 10000)};
    Run result = run("ghcflame --flamechart --max-samples 9 %s", SAVE(records));
    cr_expect_eq(result.status, 0, "%s", result.err);
    expect_lacks(result.out, "thread 2");
}

Test(xray, only_a_map_needs_libelf) {
    write_file("libelf.so.1", "");
    const char *command = "LD_LIBRARY_PATH=$PWD " FOLD "$SAMPLES/mandel-basic.xray";
    expect_failure(run("%s --instr-map /bin/sh", command), 1, "package libelf1");
    cr_expect_eq(run("%s", command).status, 0);
}
