/* GHC's -ddump-timings, as text and as a build's folder. */
#include "support/run.h"

#define PARSED "Parser [A.B]: alloc=10 time=1.000"
#define FOLDED "ghcflame --to folded --alloc "

Test(timings, counts_inner_passes_once) {
    write_file("in", "systool:cpp: alloc=2 time=0.100\n"
                     "Chasing dependencies: alloc=5 time=0.300\n"
                     "[1 of 1] Compiling A.B ( A/B.hs, o/A/B.o )\n"
                     "*** Parser [A.B]:\n" PARSED "\n"
                     "ConsistencyCheck [A.B]: alloc=20 time=1.000\n"
                     "Simplify [expr]: alloc=30 time=1.000\n"
                     "GHC.StgToByteCode [Ghci1]: alloc=4 time=1.000\n"
                     "systool:linker: alloc=6 time=1.000\n"
                     "Renamer/typechecker [A.B]: alloc=100 time=9.000\n"
                     "Float out(FOS {Lam = Just 0}) [A.B]: alloc=7 time=0.001\n"
                     "WriteIface [My Build/A/B.dyn_hi]: alloc=8 time=0.001\n"
                     "systool:linker: alloc=9 time=0.001\n");
    expect_lines(output_of(FOLDED "in | sed 's/_\\[.\\]//'"),
                 "(no module);systool:cpp 2\n(no module);Chasing dependencies 3\n"
                 "(no module);systool:linker 9\nA.B;Parser 10\nA.B;Renamer/typechecker 40\n"
                 "A.B;Renamer/typechecker;ConsistencyCheck 20\n"
                 "A.B;Renamer/typechecker;Simplify 30\n"
                 "A.B;Renamer/typechecker;GHC.StgToByteCode 4\n"
                 "A.B;Renamer/typechecker;systool:linker 6\nA.B;Float out 7\nA.B;WriteIface 8\n");
    cr_expect_eq(sum_of_counts(output_of("ghcflame --to folded in")), 10303000);
}

Test(timings, passes_over_what_tools_put_before_a_line) {
    static const char *const prefixes[] = {
        "my-lib   > ",  "2027-01-04T16:00:00.1234567Z ",       "#12 3.45 pkg> ",
        "\x1b[0m",      "build\tRun\t2027-01-04T16:00:00.1Z ", "Progress 1/2\b\b\b  \b\b",
        "Progress 1\r", "2027-01-04 16:00:00.1: [info] ",
    };
    for (size_t i = 0; i < COUNT_OF(prefixes); i++) {
        write_file("in", format_text("%s" PARSED "\r\n", prefixes[i]));
        cr_expect_str_eq(output_of(FOLDED "in"), "A.B;Parser 10\n", "after %s", prefixes[i]);
    }
}

Test(timings, are_found_and_spared_after_much_other_output) {
    output_of("(yes 'Unpacking; step 1 done' | head -n 30000; echo '" PARSED "') > in");
    cr_expect_str_eq(output_of("cat in | " FOLDED), "A.B;Parser 10\n");
    expect_failure(run("echo 'a 1' | ghcflame -o in"), 2, "names a recording");
}

Test(timings, leave_stacks_that_follow_a_build_alone) {
    write_file("in", "[1 of 1] Compiling Main ( Main.hs, Main.o )\na;b 1\na;c 2\n");
    expect_lines(run("ghcflame --to folded in").out, "a;b 1\na;c 2\n");
}

Test(timings, says_when_other_threads_swell_the_times) {
    write_file("in", PARSED "\nsystool:as: alloc=9 time=0.500\nsystool:as: alloc=9 time=42.000\n");
    expect_contains(output_of("ghcflame --to markdown in"), "overstates");
    expect_lacks(output_of("ghcflame --to markdown --alloc in"), "overstates");
    write_file("in", PARSED "\nsystool:as: alloc=9 time=2.500\n");
    expect_contains(output_of("ghcflame --to markdown in"), "overstates");
    expect_lacks(output_of("ghcflame \"$SAMPLES\"/logstats-build/timings.txt"), "overstates");
}

Test(timings, refuses_what_is_cut_or_missing) {
    write_file("in", PARSED "\nDesugar [A.B]: alloc=10 time=19");
    expect_failure(run("ghcflame in"), 1, "in:2: this timing is cut short");
    expect_contains(run("ghcflame --keep-going in").out, "Partial: in is damaged");
    write_file("in", "[1 of 1] Compiling Main ( Main.hs, Main.o )\n");
    expect_failure(run("ghcflame in"), 1, "compile with `-ddump-timings`");
}

static void make_builds(void) {
    output_of("mkdir -p old/.stack-work/x new/.stack-work/x; for d in old new; do"
              " echo '" PARSED "' > $d/.stack-work/x/B.dump-timings; : > $d/.stack-work/x/a.prof;"
              " done; echo 'Parser [C]: alloc=5 time=1.000' > new/.stack-work/C.dump-timings");
}

Test(timings, a_folder_stands_for_its_files) {
    make_builds();
    expect_lines(output_of(FOLDED "new"), "A.B;Parser 10\nC;Parser 5\n");
    expect_lines(output_of(FOLDED "--diff old new"), "A.B;Parser 10 10\nC;Parser 0 5\n");
    expect_lines(output_of(FOLDED "old new"), "A.B;Parser 20\nC;Parser 5\n");
    expect_failure(run("ghcflame new -o new/.stack-work/C.dump-timings"), 2, "would be lost");
    output_of("echo 'Parser [C]: alloc=' > new/D.dump-timings");
    expect_failure(run("ghcflame new"), 1, "new/D.dump-timings:1: ");
}

Test(timings, the_heading_names_the_project_and_its_costliest_module) {
    make_builds();
    output_of("echo 'CodeGen [C]: alloc=1 time=2.000' >> new/.stack-work/C.dump-timings");
    const char *picture = output_of("ghcflame new/.stack-work/");
    expect_contains(picture, ">Build of new</text>");
    expect_contains(picture, ">C is the slowest of 2 modules, with 75% of the build</text>");
    expect_contains(output_of("ghcflame --alloc new"),
                    ">A.B allocates the most of 2 modules, with 63% of the build</text>");
    picture = output_of("mv old/.stack-work old/dist-newstyle; cd old/dist-newstyle; ghcflame .");
    expect_contains(picture, ">Build of old</text>");
    expect_lacks(picture, "is the slowest");
}

Test(timings, a_batch_takes_a_build_as_one_profile) {
    make_builds();
    const char *changes = "A.B;Parser 10 10\nC;Parser 0 5\n";
    expect_lines(output_of(FOLDED "--batch a --diff old new; cat a/*.folded"), changes);
    output_of("rm */.stack-work/x/a.prof");
    expect_lines(
        output_of(FOLDED "--batch b --diff old/.stack-work new/.stack-work; cat b/build.folded"),
        changes);
}

Test(timings, a_trend_takes_a_build_as_one_run) {
    make_builds();
    const char *series = output_of("ghcflame --trend --alloc --to series old new");
    expect_contains(series, "\"old/.stack-work\",\"Parser\",10\n");
    expect_contains(series, "\"new/.stack-work\",\"Parser\",15\n");
}
