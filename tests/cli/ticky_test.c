/* Ticky counters, as text and in an eventlog. */
#include "support/run.h"

#define HEADING "    Entries       Alloc     Alloc'd  Non-void Arguments    STG Name\n------\n"
#define FOLDED "ghcflame --to folded --no-qualified "
#define UNMARKED " | sed 's/_\\[.\\]//g'"

Test(ticky, stacks_closures_on_what_defines_them) {
    write_file("in",
               HEADING "  1  1  9  0     sat_s2{v} (A.B) (con: GHC.Types.I#{(w) d 6i}) in s1\n"
                       "  1  2  9  1 i   go{v s1} (A.B) (fun) in r1\n"
                       "  1  3  9  2 Ii  A.B..:{v r1} (fun)\n"
                       "  1  4  9  0     go{v s1} (main:C) (fun) in r1\n"
                       "  1  5  9  0     loop{v s7} (C) (fun) in s7\n"
                       "  1  6  9  0     :Main.main{v 01D} (fun)\n"
                       "          1123456789012           0   0   C.big{v r9} (fun)\n"
                       "\n*****\n 1 ALLOC_HEAP_ctr\n");
    expect_lines(output_of(FOLDED "in" UNMARKED),
                 "A.B;.:;go;sat 1\nA.B;.:;go 2\nA.B;.: 3\nC;go 4\nC;loop 5\nMain;main 6\n"
                 "C;big 123456789012\n");
}

Test(ticky, reads_both_kinds_of_recording) {
    static const char *const names[] = {"counters.ticky", "counters.eventlog"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *path = sample(format_text("leak/%s", names[i]));
        expect_contains(output_of(FOLDED "%s" UNMARKED, path),
                        "Shop.Catalogue;$wloadCatalogue;go3 15199928\n");
        expect_contains(output_of("ghcflame %s", path), "no call stacks");
        expect_contains(output_of("ghcflame --flamechart %s", path), "$wserve");
    }
    expect_contains(output_of(FOLDED "--entries \"$SAMPLES\"/leak/counters.ticky" UNMARKED),
                    "Main;main1;$wserve;go3 1600000\n");
}

Test(ticky, says_how_much_of_the_run_an_eventlog_lacks) {
    expect_contains(
        output_of("ghcflame --to markdown \"$SAMPLES\"/leak/counters.eventlog"),
        "The last 1.0% of the run is not counted: the last sample is at 1.42 s of 1.44");
}

Test(ticky, keeps_the_arguments_out) {
    output_of("sed \"1s/ +RTS/ 'hunter2' +RTS/\" \"$SAMPLES\"/leak/counters.ticky > in");
    expect_lacks(output_of("ghcflame in; ghcflame --to json in"), "hunter2");
    expect_failure(run("echo 'a 1' | ghcflame -o in"), 2, "names a recording");
}

Test(ticky, refuses_what_is_cut_or_missing) {
    write_file("in", HEADING "  1  2  9  1 i   go{v s1} (A) (fun)\n");
    expect_failure(run("ghcflame in"), 1, "in:3: the file ends within the table");
    write_file("in", HEADING "  1  x  9  1 i   go{v s1} (A) (fun)\n***\n");
    expect_failure(run("ghcflame in"), 1, "in:3: expected a ticky counter");
    write_file("in", HEADING "\n***\n");
    expect_failure(run("ghcflame in"), 1, "the table has no counters");
}
