/* Finding the user's code, and what is done with it. */
#include "support/run.h"

#define STATS_SOURCE                                                                               \
    "module App.Stats (tally) where\n"                                                             \
    "\n"                                                                                           \
    "secret :: String\n"                                                                           \
    "secret = \"hunter2\"\n"                                                                       \
    "\n"                                                                                           \
    "tally :: [Int] -> Int\n"                                                                      \
    "tally xs = go (map (\\x -> x + 1) xs)\n"                                                      \
    "  where go = sum -- ]]></script>&\n"

#define MAIN_SOURCE "import App.Stats\nmain = print (tally [1])\n"

/* Rows are `INDENT LABEL MODULE SPAN TICKS`, with INDENT counted from MAIN's 0. */
static void write_report(const char *name, const char *rows) {
    write_file("rows", rows);
    output_of(
        "{ printf '\\tMon Jan  1 00:00 2024 Time and Allocation Profiling Report  (Final)\\n\\n"
        "\\t   app +RTS -P -RTS\\n\\n'; awk '{ t += $5; r = r sprintf(\"%%-24s %%-16s %%-40s "
        "%%d 1 0.0 0.0 0.0 0.0 %%d 0\\n\", sprintf(\"%%*s%%s\", $1, \"\", $2), $3, "
        "$4 == \"-\" ? \"<no location info>\" : $4, NR + 1, $5) } END { printf \"\\ttotal time"
        "  = 1.00 secs   (%%d ticks @ 1000 us, 1 processor)\\n\\ttotal alloc = 0 bytes  "
        "(excludes profiling overheads)\\n\\n%%-24s %%-16s %%-40s no. entries %%%%time "
        "%%%%alloc %%%%time %%%%alloc ticks bytes\\n\\n%%-24s %%-16s %%-40s 1 0 0.0 0.0 100.0 "
        "100.0 0 0\\n%%s\", t, \"COST CENTRE\", \"MODULE\", \"SRC\", \"MAIN\", \"MAIN\", "
        "\"<built-in>\", r }' rows; } > %s",
        name);
}

#define MAIN_ROW "1 main Main app/Main.hs:2:1-24 5\n"
#define STATS_ROWS                                                                                 \
    "2 tally App.Stats src/App/Stats.hs:(7,1)-(8,16) 10\n"                                         \
    "3 tally.\\ App.Stats src/App/Stats.hs:7:27-31 20\n"                                           \
    "3 tally.go App.Stats src/App/Stats.hs:8:9-16 25\n"                                            \
    "4 normalize Data.Scientific src/Data/Scientific.hs:9:1-9 10\n"                                \
    "5 magnitude Utils src/Utils.hs:3:1-15 30\n"

/* Two packages, in repo/. */
static void write_project(void) {
    output_of("mkdir -p repo/core/src/App repo/tool/app");
    write_file("repo/core/src/App/Stats.hs", STATS_SOURCE);
    write_file("repo/tool/app/Main.hs", MAIN_SOURCE);
    write_report("app.prof", MAIN_ROW STATS_ROWS);
}

TestSuite(source, .init = write_project);

#define OWN_STACKS                                                                                 \
    "MAIN;main 5\nMAIN;main;App.Stats.tally 10\nMAIN;main;App.Stats.tally;App.Stats.tally.\\ 20\n" \
    "MAIN;main;App.Stats.tally;App.Stats.tally.go 65\n"

static const char *own_stacks(const char *arguments) {
    return output_of("ghcflame --hide-libraries --to folded --no-annot %s", arguments);
}

/* With single blanks, since the columns' widths are not the point. */
static const char *listing(const char *arguments) {
    return output_of("ghcflame --to source %s > listing && tr -s ' ' < listing", arguments);
}

Test(source, libraries_cost_goes_to_the_nearest_caller_in_any_package) {
    expect_lines(own_stacks("app.prof"), OWN_STACKS);
    expect_lines(own_stacks("--source-root repo app.prof"), OWN_STACKS);
}

Test(source, being_found_changes_colours_but_no_name_or_mark) {
    output_of("mkdir empty");
    cr_expect_str_eq(output_of("ghcflame --to folded --source-root repo app.prof"),
                     output_of("cd empty && ghcflame --to folded ../app.prof"));
    expect_contains(output_of("ghcflame --colors ghc app.prof"), "your other code");
    expect_lacks(output_of("cd empty && ghcflame ../app.prof"), "your other code");
}

Test(source, a_dependencys_file_is_not_the_users_namesake) {
    write_file("repo/core/src/Utils.hs", "module Utils where\n\nclamp x = max 0\n");
    expect_lines(own_stacks("app.prof"), OWN_STACKS);
    write_report("both.prof", MAIN_ROW "2 clamp Utils src/Utils.hs:3:1-15 7\n" STATS_ROWS);
    expect_lines(own_stacks("both.prof"), OWN_STACKS "MAIN;main;Utils.clamp 7\n");
    expect_contains(listing("both.prof"), " 6.5% 3 clamp x = max 0\n");
}

Test(source, two_packages_may_each_have_a_module_of_one_name) {
    output_of("mkdir repo/tool/src");
    write_file("repo/core/src/Utils.hs", "module Utils where\nclamp = max 0\n");
    write_file("repo/tool/src/Utils.hs", "module Utils where\npad = take 9\n");
    write_report("two.prof", MAIN_ROW "2 clamp Utils src/Utils.hs:2:1-13 45\n"
                                      "2 pad Utils src/Utils.hs:2:1-12 50\n");
    const char *text = listing("two.prof");
    expect_contains(text, "repo/tool/src/Utils.hs\n50.0 ms 50.0% 50.0 ms 50.0% 2 pad = take 9\n");
    expect_contains(text, "repo/core/src/Utils.hs\n45.0 ms 45.0% 45.0 ms 45.0% 2 clamp = max 0\n");
}

Test(source, what_is_built_or_hidden_is_not_searched) {
    output_of("mkdir dist-newstyle .stack-work && cp -r repo/core dist-newstyle && "
              "mv repo/core .stack-work");
    expect_lines(own_stacks("app.prof"), "MAIN;main 100\n");
}

Test(source, the_silent_search_reaches_every_package_of_a_large_project) {
    output_of("cd repo && mkdir $(seq -f a%%g 400) $(seq -f a%%g/test 400)");
    expect_lacks(output_of("ghcflame --colors ghc app.prof"), "your other code");
    output_of("for i in $(seq 400); do : > repo/a$i/a$i.cabal; done");
    expect_contains(output_of("ghcflame --colors ghc app.prof"), "your other code");
}

Test(source, each_profile_of_a_batch_finds_its_own_files) {
    write_file("repo/core/src/Utils.hs", "module Utils where\nclamp = max 0\n");
    write_report("two.prof", MAIN_ROW "2 clamp Utils src/Utils.hs:2:1-13 45\n");
    output_of("ghcflame --batch site --hide-libraries --to folded --no-annot app.prof two.prof");
    expect_lines(output_of("cat site/app.prof.folded"), OWN_STACKS);
    expect_lines(output_of("cat site/two.prof.folded"), "MAIN;main 5\nMAIN;main;Utils.clamp 45\n");
}

Test(source, a_line_counts_each_stack_once) {
    const char *text = listing("app.prof");
    expect_contains(text, "55.0 ms 55.0% 95.0 ms 95.0% repo/core/src/App/Stats.hs\n"
                          " 6 tally :: [Int] -> Int\n"
                          "30.0 ms 30.0% 95.0 ms 95.0% 7 tally xs = go (map (\\x -> x + 1) xs)\n"
                          "25.0 ms 25.0% 65.0 ms 65.0% 8 where go = sum");
    expect_contains(text, "it calls: repo/core/src/App/Stats.hs:8 (65.0%)\n");
    expect_lacks(text, "hunter2");
    expect_contains(listing("--top 1 app.prof"), "(1 more file)");
    expect_contains(listing("--hide-libraries app.prof"), "65.0 ms 65.0% 65.0 ms 65.0% 8 where");
}

Test(source, a_listing_replaces_itself) {
    output_of("ghcflame --to source -o out app.prof && ghcflame --to source -o out app.prof");
}

Test(source, a_late_cost_centre_shows_its_whole_function_and_its_helpers) {
    write_report("late.prof", MAIN_ROW "2 $wtally App.Stats src/App/Stats.hs:7:1-5 45\n"
                                       "3 $sgo8 App.Stats - 50\n");
    const char *text = listing("late.prof");
    expect_contains(text, "\n 8 where go = sum");
    expect_contains(text, "50.0 ms 50.0% 50.0 ms 50.0% (no line) App.Stats.$sgo8\n");
}

Test(source, files_as_editors_save_them_give_the_same_listing) {
    const char *clean = listing("app.prof");
    output_of(
        "cd repo/tool/app && { printf '\\357\\273\\277'; sed 's/$/\\r/' Main.hs; } > saved && "
        "mv saved Main.hs && touch -d tomorrow Main.hs");
    cr_expect_str_eq(listing("app.prof"), clean);
}

Test(source, columns_count_characters_and_tab_stops) {
    write_file("repo/tool/app/Main.hs", "main = f \"é\"\n\twhere f = g\n");
    write_report("wide.prof", "1 main Main app/Main.hs:(1,1)-(2,19) 1\n"
                              "2 main.f Main app/Main.hs:2:15-19 1\n"
                              "2 main.\\ Main app/Main.hs:1:10-12 1\n");
    expect_contains(output_of("ghcflame --to source wide.prof"), "2          where f = g\n");
}

/* The spans are those that GHC 9.10 gives. */
Test(source, macros_pragmas_and_splices_are_no_sign_of_an_edit) {
    write_file("repo/core/src/App/Odd.hs", "module App.Odd where\n"
                                           "{-# SCC named \"other\" #-}\n"
                                           "named n = n * 2\n"
                                           "a <+> b = a ++ b\n"
                                           "data T = T deriving (Eq, Ord)\n"
                                           "makeLenses ''T\n"
                                           "(lo, hi) = (1, 2)\n");
    write_file("repo/core/src/App/Macro.hs",
               "#define TWICE(x) ((x) + (x))\ndoubled n = TWICE(n)\n");
    write_report("odd.prof", "1 App.Odd.other App.Odd src/App/Odd.hs:3:1-5 1\n"
                             "1 <+> App.Odd src/App/Odd.hs:4:1-16 1\n"
                             "1 compare App.Odd src/App/Odd.hs:5:26-28 1\n"
                             "1 field App.Odd src/App/Odd.hs:6:1-14 1\n"
                             "1 (...) App.Odd src/App/Odd.hs:7:1-17 1\n"
                             "1 doubled App.Macro src/App/Macro.hs:2:1-23 5\n");
    const char *text = listing("odd.prof");
    expect_contains(text, "50.0% repo/core/src/App/Odd.hs\n");
    expect_contains(text, "50.0% 2 doubled");
}

Test(source, an_edited_file_gets_a_warning_and_no_figures_but_is_still_the_users) {
    static const char *const edits[] = {
        "1a-- a note",       "2d",  "s/tally/count/", "s/sum/sum . f/", "s/x + 1/x+1/",
        "8a\\        y = 1", "7,8d"};
    for (size_t i = 0; i < COUNT_OF(edits); i++) {
        write_file("original", STATS_SOURCE);
        output_of("sed '%s' original > repo/core/src/App/Stats.hs", edits[i]);
        Run result = run("ghcflame --to source app.prof | tr -s ' '");
        expect_contains(result.err, "repo/core/src/App/Stats.hs: changed since the run");
        expect_contains(result.out,
                        "Source\n repo/core/src/App/Stats.hs (changed since the run)\n\n");
        expect_lacks(run("ghcflame --embed-source app.prof").out, "where go");
        expect_lines(own_stacks("app.prof"), OWN_STACKS);
    }
}

Test(source, of_two_programs_the_one_that_fits_is_listed_and_a_tie_is_refused) {
    output_of("mkdir -p repo/a/app");
    write_file("repo/a/app/Main.hs", "main = pure ()\n");
    expect_contains(listing("app.prof"), "% repo/tool/app/Main.hs\n");
    write_file("repo/a/app/Main.hs", "import App.Stats\nmain = print (tally [2])\n");
    Run result = run("ghcflame --to source app.prof");
    expect_contains(result.err, "repo/tool/app/Main.hs fits the profile as well");
    expect_lacks(result.out, "print");
}

Test(source, a_comparison_lists_changes_beside_the_later_source) {
    write_report("old.prof", MAIN_ROW "2 tally App.Stats src/App/Stats.hs:2:1-9 4\n"
                                      "3 slow App.Stats src/App/Stats.hs:4:1-11 80\n");
    const char *text = listing("--diff old.prof app.prof");
    expect_contains(text, "4.00 ms 30.0 ms +26.0 ms +650.0% +11.0 ms +13.1% 7 tally xs");
    expect_contains(text, "80.0 ms 0 -80.0 ms gone -80.0 ms gone (no line) App.Stats.slow\n");
}

static void expect_unread(const char *file) {
    write_report("out.prof", format_text("1 main Main %s:1:1-14 1\n", file));
    expect_failure(run("timeout 20 ghcflame --to source --source-root repo out.prof"), 1,
                   "found none of the profile's source files in repo");
}

Test(source, nothing_outside_the_root_or_unlike_source_is_read) {
    output_of("mkdir outside && echo 'main = private' > outside/A.hs && cd repo && "
              "ln -s ../outside/A.hs Link.hs && ln -s ../outside linked && mkfifo Pipe.hs && "
              "cp ../outside/A.hs keys.txt && cp keys.txt Huge.hs && truncate -s 5M Huge.hs");
    static const char *const files[] = {"../outside/A.hs", "core/../../outside/A.hs",
                                        "Link.hs",         "linked/A.hs",
                                        "Pipe.hs",         "keys.txt",
                                        "Huge.hs"};
    for (size_t i = 0; i < COUNT_OF(files); i++)
        expect_unread(files[i]);
    expect_unread(format_text("%s/outside/A.hs", scratch_folder()));
}

Test(source, spans_may_be_absolute_or_from_another_machine) {
    const char *const files[] = {format_text("%s/repo/core/src/App/Stats.hs", scratch_folder()),
                                 "/build/x/src/App/Stats.hs", "src\\App\\Stats.hs",
                                 "./src/App/Stats.hs", "../core/src/App/Stats.hs"};
    for (size_t i = 0; i < COUNT_OF(files); i++) {
        write_report("far.prof", format_text("1 tally App.Stats %s:7:1-5 1\n", files[i]));
        expect_contains(listing("far.prof"), "100.0% repo/core/src/App/Stats.hs\n");
        if (files[i][0] == '/')
            expect_contains(output_of("ghcflame far.prof"), "[\"App.Stats\",\"App/Stats.hs\"]");
    }
}

Test(source, what_is_missing_is_explained) {
    write_file("a.folded", "a;b 1\n");
    expect_failure(run("ghcflame --to source a.folded"), 1, "this input has no source lines");
    expect_failure(run("ghcflame --hide-libraries a.folded"), 1, "finds no code of yours");
    expect_failure(run("ghcflame --source-root absent app.prof"), 1, "--source-root absent: ");
    expect_contains(run("mkdir empty; cd empty; ghcflame --hide-libraries ../app.prof").err,
                    "found none of the profile's source files in the current folder");
}

Test(source, only_lines_near_costs_are_embedded_and_only_on_request) {
    const char *plain = output_of("ghcflame --source-root \"$PWD\" app.prof");
    expect_lacks(plain, "where go");
    expect_lacks(plain, "repo/core");
    const char *embedded = output_of("ghcflame --source-root \"$PWD\" --embed-source app.prof");
    expect_contains(embedded, "{\"path\":\"repo/core/src/App/Stats.hs\",\"state\":\"sure\","
                              "\"excerpts\":[[6,\"tally :: [Int]");
    expect_contains(embedded, "where go = sum");
    expect_lacks(embedded, "]]></script>&");
    expect_lacks(embedded, "hunter2");
    expect_lacks(embedded, scratch_folder());
}

#define URL "--source-url 'https://example.org/r?p={file}&l={line}'"

Test(source, the_users_frames_are_links) {
    output_of("mv repo/core 'repo/my (core)'");
    const char *picture = output_of("ghcflame --source-root repo " URL " app.prof");
    expect_contains(picture, "<a href=\"https://example.org/r?p=my%20%28core%29/src/App/Stats.hs"
                             "&amp;l=8\" target=\"_top\"><g><title>App.Stats.tally.go (");
    expect_lacks(picture, "p=src/Utils.hs");
    expect_lacks(picture, "where go");
}

Test(source, tables_and_budgets_have_links) {
    const char *link = "https://example.org/r?p=repo/core/src/App/Stats.hs&l=8";
    expect_contains(output_of("ghcflame --to markdown " URL " app.prof"),
                    format_text("| [`App.Stats.tally.go`](%s) |", link));
    write_report("old.prof", MAIN_ROW);
    expect_contains(run("ghcflame --diff old.prof --fail-above 1 " URL " app.prof").err,
                    format_text("to 25.0 ms %s\n", link));
}

#define PERF_SAMPLE(line)                                                                          \
    "app 1 1.0: 1 cycles:\n\t a1 step+0x1 (/bin/app)\n  " line "\n"                                \
    "\t b2 main+0x2 (/bin/app)\n  /home/someone/walk.c:5\n\t c3 start (/bin/app)\n  ??:0\n\n"

Test(source, perfs_source_lines_split_functions_only_where_lines_are_shown) {
    write_file("walk.c", "int step(int n) {\n    n *= 3;\n    return n / 7;\n}\n"
                         "int main(void) { return step(1); }\n");
    write_file("in", PERF_SAMPLE("walk.c:2") PERF_SAMPLE("walk.c:3 (inlined)")
                         PERF_SAMPLE("walk.c:3") PERF_SAMPLE("app[a1]"));
    const char *text = listing("in");
    expect_contains(text, " 1 25.0% 1 25.0% 2 n *= 3;\n 2 50.0% 2 50.0% 3 return n / 7;\n");
    expect_contains(text, " 0 0.0% 4 100.0% 5 int main");
    expect_lacks(output_of("ghcflame --embed-source in"), "someone");
    cr_expect_str_eq(output_of("ghcflame --to folded in"), "app;start;main;step 4\n");
    expect_contains(output_of("ghcflame --to flat --group-by module in"), "  app [binary]\n");
}

Test(source, a_heap_by_info_table_is_listed) {
    const char *text = listing("--source-root \"$SAMPLES\" \"$SAMPLES/leak/info-tables.eventlog\"");
    expect_contains(text, "% 24 receipt = Receipt number cents");
    expect_lacks(text, "(no line) Shop.Ledger\n");
}

Test(source, no_link_can_run_a_script) {
    static const char *const templates[] = {"javascript:{file}",     "JavaScript:{file}",
                                            " javascript:{file}",    "java\tscript:{file}",
                                            "data:text/html,{file}", "{file}:alert(1)"};
    for (size_t i = 0; i < COUNT_OF(templates); i++)
        expect_failure(run("ghcflame --source-url '%s' app.prof", templates[i]), 2, "no script");
    expect_failure(run("ghcflame --source-url https://example.org app.prof"), 2, "needs {file}");
}

Test(source, folded_stacks_tell_their_modules) {
    write_file("a.folded", "Main.main;App.Stats.tally;Data.Map.insert 3\n");
    cr_expect_str_eq(output_of("ghcflame --to folded -u App a.folded"),
                     "Main.main_[j];App.Stats.tally_[j];Data.Map.insert 3\n");
    cr_expect_str_eq(output_of("ghcflame --to folded --hide-libraries a.folded"),
                     "Main.main;App.Stats.tally 3\n");
}

static const char *color_of(const char *name, const char *arguments) {
    return output_of("ghcflame %s | grep -F '<title>%s (' | grep -o 'fill=\"#[0-9a-fA-F]*' | uniq",
                     arguments, name);
}

Test(source, a_module_keeps_its_colour_whatever_its_cost) {
    const char *before = "--source-root \"$SAMPLES\" \"$SAMPLES/logstats.prof\"";
    const char *after = "--source-root \"$SAMPLES\" --alloc \"$SAMPLES/logstats-fixed.prof\"";
    static const char *const names[] = {"LogStats.Parse.parseLog", "LogStats.Report.report",
                                        "LogStats.Generate.logLine",
                                        "LogStats.Visitors.busiestClients"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        cr_expect_str_not_empty(color_of(names[i], before));
        cr_expect_str_eq(color_of(names[i], before), color_of(names[i], after));
    }
}
