/* .hp files, and the stacks that each breakdown's labels become. */
#include "support/heap_files.h"
#include "support/run.h"

#define FOLD "ghcflame --to folded --no-annotations "
#define LEAK "\"$SAMPLES\"/leak/"

static const char *stacks_of(const char *flags, const char *bands) {
    return output_of(FOLD "%s", heap_file("a.hp", flags, (const char *[]){bands, NULL}));
}

Test(heap, closure_types_are_grouped) {
    expect_lines(stacks_of("", "text-2.1-4a7f:Data.Text.Internal.Text\t1\nghc-prim:GHC.Types.:\t2\n"
                               "THUNK_1_0\t3\nAP_STACK\t4\nPAP\t5\nSMALL_MUT_ARR_PTRS_CLEAN\t6\n"
                               "STACK\t7\nSTACK\t10\nmain:Main.:+:\t8\nTSO\t0\n"),
                 "text;Data.Text.Internal;Data.Text.Internal.Text 1\n"
                 "ghc-prim;GHC.Types;GHC.Types.: 2\nthunks;THUNK_1_0 3\nthunks;AP_STACK 4\n"
                 "functions;PAP 5\narrays;SMALL_MUT_ARR_PTRS_CLEAN 6\nruntime;STACK 17\n"
                 "main;Main;:+: 8\n");
}

Test(heap, each_other_breakdown_has_its_own_frames) {
    expect_lines(stacks_of("-hm", "Data.Map\t1\nSYSTEM\t2\n"), "Data.Map 1\nSYSTEM 2\n");
    expect_lines(stacks_of("-hd", "Bin\t1\n<base:GHC.Base.sat_s4L2>\t2\n<Old.go>\t3\n"),
                 "Bin 1\nGHC.Base;GHC.Base.sat_s4L2 2\nOld;Old.go 3\n");
    expect_lines(stacks_of("-hy", "*\t1\n->Map k v\t2\n"), "* (unknown type) 1\n->Map k v 2\n");
    expect_lines(stacks_of("-hr", "(4)CAF,a/b\t1\n(9)CAF,a/b\t2\n"), "CAF,a/b 3\n");
    expect_lines(stacks_of("-hb", "VOID\t1\n"), "VOID (never used) 1\n");
    expect_lines(stacks_of("-he", "3\t1\n"), "era 3 1\n");
}

Test(heap, a_slash_in_an_operator_parts_no_frames) {
    static const char *const names[] = {"</>", "/",       "//",         "/=",  "<//>",
                                        "<*>", "main.\\", "$fEqT_$c/=", "$wgo"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        expect_lines(stacks_of("-hc", format_text("(1)%s/f/%s/g\t5\n(2)f/%s\t6\n", names[i],
                                                  names[i], names[i])),
                     format_text("MAIN;g;%s;f;%s 5\nMAIN;%s;f 6\n", names[i], names[i], names[i]));
}

Test(heap, a_cut_label_loses_its_outer_frames) {
    expect_lines(stacks_of("", "(1)merge/record/tally/ma...\t5\n(2)GHC.Internal.IO.Handl...\t6\n"
                               "(3)go/A.B.CAF\t7\nMAIN\t8\n"),
                 "MAIN;(stack cut: give the run's .prof file too);tally;record;merge 5\n"
                 "MAIN;(stack cut: give the run's .prof file too);GHC.Internal.IO.Handl... 6\n"
                 "MAIN;A.B.CAF;go 7\nMAIN 8\n");
}

Test(heap, addresses_without_names_advise_an_eventlog) {
    Run result = run(FOLD "%s", heap_file("a.hp", "", (const char *[]){"0x40d9\t5\n", NULL}));
    expect_contains(result.out, ";0x40d9 5\n");
    expect_contains(result.err, "+RTS -hi -l");
}

Test(heap, a_file_cut_anywhere_gives_its_last_whole_census) {
    Slice whole =
        read_file(heap_file("a.hp", "", (const char *[]){"A\t10\n", "A\t200\nB\t300\n", NULL}));
    size_t second_ends = slice_find(whole, "END_SAMPLE 0.2") + strlen("END_SAMPLE");
    size_t last_ends = slice_find(whole, "END_SAMPLE 0.3") + strlen("END_SAMPLE");
    for (size_t size = slice_find(whole, "BEGIN_SAMPLE 0.2"); size < last_ends; size += 3) {
        Run result = run(FOLD "%s", write_bytes("cut.hp", slice_take(whole, size)));
        cr_expect_eq(sum_of_counts(result.out), size < second_ends ? 10 : 500, "at %zu", size);
        expect_contains(result.err, "stops early");
    }
    expect_failure(run("ghcflame --diff a.hp --fail-above 50 cut.hp"), 1, "two whole profiles");
}

Test(heap, damage_is_refused_at_its_line) {
    heap_file("a.hp", "", (const char *[]){"A\t10\n", "A\t20\n", NULL});
    expect_failure(run("sed 's/A\t10/A\tten/' a.hp | ghcflame"), 1, ":8: expected a band's name");
    expect_failure(run("sed '/END_SAMPLE 0.1/d' a.hp | ghcflame"), 1, ":9: the sample before");
    expect_failure(run("cat a.hp a.hp | ghcflame"), 1, ":15: another heap profile");
    expect_failure(run("sed 's/10$/9223372036854775808/' a.hp | ghcflame"), 1, "overflows");
    expect_failure(run("ghcflame %s", heap_file("b.hp", "", (const char *[]){NULL})), 1, "+RTS -i");
}

Test(heap, a_wide_census_keeps_every_band_and_its_line) {
    output_of("{ head -n 4 \"$SAMPLES/leak/cost-centres.hp\"; echo BEGIN_SAMPLE 1; "
              "seq 100 | sed 's/.*/(&)f&\\t&/'; printf '(0)large\\t12345678901234567\\n'; "
              "printf 'END_SAMPLE 1\\nBEGIN_SAMPLE 2\\nEND_SAMPLE 2\\n'; } > wide.hp");
    cr_expect_eq(sum_of_counts(output_of("ghcflame --to folded wide.hp")),
                 12345678901234567 + 5050);
    output_of("sed '77s/$/x/' wide.hp > damaged.hp");
    expect_failure(run("ghcflame damaged.hp"), 1, "damaged.hp:77: expected a band's name");
}

/* So many that some lie across the end of a block. */
Test(heap, a_band_may_be_named_as_a_keyword) {
    output_of("{ head -n 4 " LEAK "cost-centres.hp; echo BEGIN_SAMPLE 1; "
              "seq 30000 | sed 's/.*/END_SAMPLE\\t8/'; "
              "printf 'END_SAMPLE 1\\nBEGIN_SAMPLE 2\\nEND_SAMPLE 2\\n'; } > a.hp");
    cr_expect_eq(sum_of_counts(output_of(FOLD "a.hp")), 240000);
}

Test(heap, resaved_text_reads_the_same) {
    const char *clean = output_of("ghcflame --to series " LEAK "cost-centres.hp");
    static const char *const edits[] = {"sed 's/$/\\r/'", "expand", "sed G", "sed 's/$/ /'",
                                        "sed '1i My heap'"};
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        cr_expect_str_eq(output_of("%s " LEAK "cost-centres.hp | ghcflame --to series", edits[i]),
                         clean);
}

Test(heap, selectors_are_told_and_arguments_are_not) {
    const char *path = heap_file("a.hp", "-hc -hyhunter2", (const char *[]){"(1)f\t1\n", NULL});
    const char *all = output_of("for to in svg json series; do ghcflame --to $to %s; done", path);
    expect_contains(all, "Part of the heap");
    expect_lacks(all, "hunter2");
    heap_file("b.hp", "-hc", (const char *[]){"(1)f\t1\n", NULL});
    expect_lacks(output_of("ghcflame --to json b.hp"), "Part of the heap");
    expect_failure(run("ghcflame --diff a.hp b.hp"), 1, "only part of it");
}

Test(heap, a_report_gives_the_stacks_that_the_eventlog_has) {
    const char *whole = output_of(FOLD "--hide-runtime --live " LEAK "cost-centres.eventlog");
    expect_lines(
        output_of(FOLD "--hide-runtime --live " LEAK "cost-centres.prof " LEAK "cost-centres.hp"),
        whole);
    expect_lines(output_of(FOLD "--alloc " LEAK "cost-centres.hp " LEAK "cost-centres.prof"),
                 output_of(FOLD "--alloc " LEAK "cost-centres.prof"));
    expect_failure(run(FOLD "--alloc --end 1 " LEAK "cost-centres.hp " LEAK "cost-centres.prof"), 1,
                   "no timestamps");
    expect_failure(run(FOLD "--end 1 " LEAK "cost-centres.prof " LEAK "cost-centres.prof"), 1,
                   "no timestamps");
}

Test(heap, files_of_different_runs_are_not_joined) {
    static const char *const edits[] = {"1s/leak/leak 7/", "2s/:[0-9]*/:61/",
                                        "s/)keepReceipt/)other/"};
    for (size_t i = 0; i < COUNT_OF(edits); i++)
        expect_failure(run("sed '%s' " LEAK "cost-centres.hp | ghcflame - " LEAK
                           "cost-centres.prof",
                           edits[i]),
                       1, "different runs");
    expect_failure(run("ghcflame " LEAK "closure-types.hp " LEAK "closure-types.eventlog"), 1,
                   "the same censuses");
    expect_failure(run("ghcflame " LEAK "closure-types.hp " LEAK "cost-centres.hp"), 1, "-hT");
}

Test(heap, cost_centres_are_compared_only_if_both_sides_have_whole_stacks) {
    expect_failure(
        run("ghcflame --live --diff " LEAK "cost-centres.hp " LEAK "cost-centres.eventlog"), 1,
        "cut stacks");
    expect_failure(
        run("ghcflame --live --trend " LEAK "cost-centres.hp " LEAK "cost-centres.eventlog"), 1,
        "cut stacks");
    expect_contains(output_of("ghcflame --live --to flat --diff " LEAK "cost-centres.eventlog " LEAK
                              "cost-centres.prof " LEAK "cost-centres.hp"),
                    "no change");
}

Test(heap, a_batch_has_a_card_for_the_report_and_one_for_the_heap) {
    output_of("mkdir in; cp " LEAK "cost-centres.hp " LEAK
              "cost-centres.prof in; ghcflame --batch out in");
    expect_lines(output_of("ls out"), "cost-centres.hp.svg\ncost-centres.prof.svg\nindex.html\n");
    expect_failure(run("ghcflame --to series -o in/cost-centres.hp " LEAK "closure-types.hp"), 2,
                   "a recording");
}
