/* Builds with several components, and folders that several builds have written to. */
#include "support/run.h"

#define GHC "dist-newstyle/build/x86_64-linux/ghc-9.10.3/"
#define ALPHA GHC "alpha-0.1/"
#define ONE ALPHA "x/one/build/one/one-tmp/"
#define TWO ALPHA "t/two/build/two/two-tmp/"
#define COST(bytes) ": alloc=" #bytes " time=" #bytes ".000\n"

static const char *folded(const char *inputs) {
    return output_of("ghcflame --to folded --alloc %s | sed 's/_\\[.\\]//'", inputs);
}

static const char *written(const char *path, int minute) {
    output_of("mkdir -p $(dirname %s) && touch -t 2030010110%02d %s", path, minute, path);
    return path;
}

static void dump(const char *stem, const char *module, int bytes, int minute) {
    const char *path = written(format_text("%s.dump-timings", stem), minute);
    write_file(path, format_text("Parser [%s]: alloc=%d time=%d.000\n", module, bytes, bytes));
    written(path, minute);
}

Test(builds, only_the_latest_compiler_level_and_version_count) {
    dump("dist-newstyle/build/x86_64-linux/ghc-9.12.1/beta-1/build/B", "B", 1, 1);
    dump(GHC "alpha-0.2/build/src/A", "A", 2, 2);
    dump(ALPHA "build/src/A", "A", 4, 3);
    dump(ALPHA "noopt/build/src/A", "A", 8, 4);
    dump(ONE "app/Main", "Main", 16, 2);
    expect_lines(folded("dist-newstyle"), "A;Parser 8\nMain;Parser 16\n");
    expect_contains(output_of("ghcflame --to markdown ."),
                    "Left out as out of date: ghc-9.12.1's build, alpha's earlier build.");
    expect_lines(folded(GHC "../ghc-9.12.1"), "B;Parser 1\n");
    expect_lines(output_of("cd " ALPHA "; ghcflame --to folded --alloc . | grep ^A"),
                 "A;Parser 8\n");
}

Test(builds, a_library_has_both_ways_only_while_it_is_built_for_profiling) {
    dump(ALPHA "build/src/A", "A", 1, 2);
    dump(ALPHA "build/src/A.p", "A", 2, 3);
    expect_lines(folded("."), "A;Parser 3\n");
    written(ALPHA "setup-config", 4);
    expect_lines(folded("."), "A;Parser 3\n");
    written(ALPHA "build/non-module.dump-timings", 5);
    expect_lines(folded("."), "A;Parser 1\n");
    expect_contains(output_of("ghcflame --to markdown ."), "out of date: alpha with profiling.");
}

Test(builds, a_module_that_was_timed_in_only_an_earlier_way_stays) {
    dump(ONE "app/Main", "Main", 1, 1);
    written(ONE "non-module.p.dump-timings", 2);
    expect_lines(folded("."), "Main;Parser 1\n");
    dump(ONE "app/Main.p", "Main", 2, 2);
    expect_lines(folded("."), "Main;Parser 2\n");
}

Test(builds, every_tag_of_a_way_tells_its_files_apart) {
    dump(ONE "app/Main", "Main", 1, 1);
    dump(ONE "app/Main.thr_p", "Main", 2, 2);
    dump(ONE "app/Main.thr", "Main", 4, 4);
    dump(ONE "app/Main.thr_dyn", "Main", 8, 4);
    expect_lines(folded("."), "Main;Parser 12\n");
    const char *summary = output_of("ghcflame --to markdown .");
    expect_contains(summary, "alpha:one with another runtime");
    expect_contains(summary, "alpha:one with profiling");
}

Test(builds, a_diff_says_which_side_a_notice_is_of) {
    dump("old/" ALPHA "noopt/build/A", "A", 1, 1);
    dump("old/" ALPHA "build/A", "A", 2, 2);
    dump("new/" ALPHA "build/A", "A", 2, 3);
    expect_contains(output_of("ghcflame --to flat --diff old new"), "Earlier profile: Left out");
    expect_lacks(output_of("ghcflame --to flat --diff new old"), "Earlier profile");
}

Test(builds, a_module_that_cabal_no_longer_watches_is_left_out) {
    dump(ALPHA "build/src/Utils", "Utils", 1, 1);
    dump(ALPHA "build/src/Data/Utils", "Data.Utils", 2, 1);
    dump(ALPHA "build/Top", "Top", 4, 1);
    dump(ALPHA "build/autogen/Paths_alpha", "Paths_alpha", 8, 1);
    written(ALPHA "build/autogen/Paths_alpha.hs", 1);
    written(ALPHA "setup-config", 2);
    dump(ALPHA "build/src/Unlisted", "Unlisted", 16, 3);
    output_of("printf '\\0\\0\\21src/Data/Utils.hs\\2.\\0\\0\\11./Top.lhs\\2' > %s",
              written(ALPHA "cache/build", 3));
    expect_lines(folded("."),
                 "Data.Utils;Parser 2\nTop;Parser 4\nPaths_alpha;Parser 8\nUnlisted;Parser 16\n");
    expect_contains(output_of("ghcflame --to markdown ."), "out of date: Utils (removed).");
}

Test(builds, files_of_very_different_ages_are_pointed_out) {
    dump("A", "A", 1, 1);
    dump("B", "B", 1, 59);
    expect_lacks(output_of("ghcflame --to markdown ."), "written over");
    expect_contains(output_of("touch -t 203001021001 B.*; ghcflame --to markdown ."),
                    "written over 24 hours");
}

Test(builds, namesakes_in_a_folder_stay_apart_and_pair) {
    dump("new/" ONE "app/Main", "Main", 3, 1);
    dump("new/" TWO "test/Spec", "Main", 4, 1);
    dump("new/" ALPHA "build/src/A", "A", 5, 1);
    expect_contains(output_of("ghcflame new"), ">A is the slowest of 3 modules, with 42%");
    output_of("cp -R new old; cd old/" GHC "; mv alpha-0.1 alpha-0.0");
    expect_lines(folded("--diff old new"),
                 "Main (alpha:one);Parser 3 3\nMain (alpha:two);Parser 4 4\nA;Parser 5 5\n");

    dump("s/.stack-work/dist/x86_64-linux/ghc-9.6.6/build/src/U", "U", 1, 1);
    dump("s/web/.stack-work/dist/x86_64-linux/ghc-9.6.6/build/app/app-tmp/U", "U", 2, 1);
    expect_lines(folded("s"), "U (library);Parser 1\nU (web:app);Parser 2\n");
    dump("g/a/Main", "Main", 1, 1);
    dump("g/b/Main", "Main", 2, 1);
    expect_lines(folded("g"), "Main (a/Main);Parser 1\nMain (b/Main);Parser 2\n");
}

#define STARTS(folder) "[1 of 1] Compiling Main   ( app/Main.hs, /p/" folder "Main.o )\n"
#define WRITES(folder) "WriteIface [/p/" folder "Main.hi]" COST(0)
#define PARSES(bytes) "Parser [Main]" COST(bytes)
#define ENDS "CoreTidy [Main]" COST(0)

Test(builds, namesakes_in_a_log_stay_apart) {
    static const char *const logs[] = {
        "Building executable 'one' for alpha-0.1...\nBuilding test suite 'two' for "
        "alpha-0.1...\n" STARTS(ONE) PARSES(1) ENDS STARTS(TWO) PARSES(2) ENDS,
        PARSES(1) ENDS WRITES(ONE) PARSES(2) ENDS WRITES(TWO),
        "alpha> Building executable 'one' for alpha-0.1..\nalpha> [1 of 1] Compiling Main\n"
        "alpha> " PARSES(1) "alpha> " ENDS "alpha> Building test suite 'two' for alpha-0.1..\n"
                            "alpha> " PARSES(2),
    };
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        write_file("in", logs[i]);
        expect_lines(folded("in"), "Main (alpha:one);Parser 1\nMain (alpha:two);Parser 2\n");
    }
    write_file("in", "a  > " PARSES(1) "b-c> " PARSES(2) "a  > Desugar [Main]" COST(4));
    expect_lines(folded("in"), "Main (a);Parser 1\nMain (b-c);Parser 2\nMain (a);Desugar 4\n");
    write_file("in", "[1 of 1] Compiling Main ( A.hs, A.o )\n" PARSES(1) ENDS
               "[1 of 1] Compiling Main ( B.hs, B.o )\n" PARSES(2));
    expect_lines(folded("in"), "Main (A);Parser 1\nMain (B);Parser 2\n");
    write_file("in", STARTS(ONE) PARSES(1) STARTS(ONE) PARSES(2) ENDS STARTS(ONE) PARSES(4));
    expect_lines(folded("in"), "Main;Parser 7\n");
}

Test(builds, namesakes_compiled_at_once_are_never_the_slowest) {
    static const char *const logs[] = {
        STARTS(ONE) PARSES(3) STARTS(TWO) PARSES(4) ENDS ENDS "Parser [A]" COST(5),
        PARSES(3) PARSES(4) ENDS WRITES(ONE) ENDS WRITES(TWO) "Parser [A]" COST(5),
    };
    for (size_t i = 0; i < COUNT_OF(logs); i++) {
        write_file("in", logs[i]);
        expect_lines(folded("in"), "Main (several at once);Parser 7\nA;Parser 5\n");
        expect_lacks(output_of("ghcflame in"), "is the slowest");
    }
    expect_contains(output_of("echo 'Parser [B]" COST(8) "' >> in; ghcflame in"),
                    "B is the slowest of at least 3 modules");
}
