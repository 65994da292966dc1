#include "support/run.h"

#define TITLE(ticks, bytes)                                                                        \
    "\tSun Jan  3 09:00 2027 Time and Allocation Profiling Report  (Final)\n\n\t   shop +RTS -P "  \
    "-RTS\n\n"                                                                                     \
    "\ttotal time  =        0.10 secs   (" ticks " ticks @ 1000 us, 1 processor)\n"                \
    "\ttotal alloc = " bytes " bytes  (excludes profiling overheads)\n\n"

/* The first row is on line 10. */
static const char shop[] =
    TITLE("100", "8,000") "COST CENTRE  MODULE     SRC              no.     entries  %time %alloc  "
                          " %time %alloc  ticks     bytes\n\n"
                          "MAIN         MAIN       <built-in>       101           0    5.0   10.0  "
                          " 100.0  100.0      5       800\n"
                          " CAF         GHC.Show   <entire-module>  102           0    5.0    0.0  "
                          "   5.0    0.0      5         0\n"
                          " main        Main       Main.hs:3:1-9    103           1   10.0   10.0  "
                          "  90.0   90.0     10       800\n"
                          "  price      Shop.Cart  Cart.hs:7:1-30   104          12   20.0   30.0  "
                          "  50.0   70.0     20      2400\n"
                          "   printf    Text.Read  Read.hs:9:1      105          12   30.0   40.0  "
                          "  30.0   40.0     30      3200\n"
                          "  pack       Text.Wrap  Wrap.hs:2:1      106           3   30.0   10.0  "
                          "  30.0   10.0     30       800\n";

static const char shop_stacks[] = "MAIN 5\nMAIN;CAF 5\nMAIN;main 10\nMAIN;main;price 20\n"
                                  "MAIN;main;price;printf 30\nMAIN;main;pack 30\n";

/* Reads the report after a sed script has edited it. */
static Run edited(const char *script, const char *flags) {
    return run(
        "sed -E '%s' %s > in.prof; ghcflame --to folded --no-qualified --no-annot %s in.prof",
        script, write_file("shop", shop), flags);
}

#define TO_PERCENT "/^ *(COST|MAIN|CAF|main|price|printf|pack)/s/ +[0-9a-z]+ +[0-9a-z]+$//;"

Test(prof, reads_files_as_people_save_them) {
    static const char *const scripts[] = {
        "",
        "s/$/\\r/",
        "1s/^/\\xEF\\xBB\\xBF/",
        "G",
        "s/$/  /",
        "s/^/    /",
        "1s/^/My notes\\n\\n/",
        "s/([0-9])\\.([0-9])/\\1,\\2/g",
        "1s/^/Retainer Profiling: 0\\n/; $s/$/\\n\\nRetainer sets created:\\nSET 2 = {<main>}/",
    };
    for (size_t i = 0; i < COUNT_OF(scripts); i++) {
        expect_lines(quiet_output(edited(scripts[i], "")), shop_stacks);
        expect_lines(quiet_output(edited(format_text(TO_PERCENT "%s", scripts[i]), "")),
                     shop_stacks);
    }
}

Test(prof, names_follow_the_options) {
    write_file("shop", shop);
    expect_lines(output_of("ghcflame --to folded shop | sed 's/.*;//'"),
                 "MAIN 5\nGHC.Show.CAF_[i] 5\nmain_[j] 10\nShop.Cart.price "
                 "20\nText.Read.printf_[k] 30\nText.Wrap.pack 30\n");
    expect_lines(
        run("ghcflame --to folded -s -u Shop -u Text.Read -u Text.W shop | sed 's/.*;//'").out,
        "MAIN 5\nGHC.Show.CAF_[i] 5\nmain [Main.hs:3:1-9]_[j] 10\nprice [Cart.hs:7:1-30]_[j] 20\n"
        "printf [Read.hs:9:1]_[j] 30\nText.Wrap.pack 30\n");
    expect_contains(output_of("ghcflame --to folded -QS -p --no-annotations shop"),
                    "MAIN;Main.main [Main.hs:3:1-9];Text.Wrap.pack [Wrap.hs:2:1] 30\n");
}

Test(prof, each_metric) {
    cr_expect_eq(sum_of_counts(quiet_output(edited("", "--alloc"))), 8000);
    cr_expect_eq(sum_of_counts(quiet_output(edited("", "--entries"))), 28);
    expect_failure(edited("", "--live"), 1, "+RTS -P -hc");
}

Test(prof, a_run_without_ticks_shows_allocation) {
    const char *script = "s/100 ticks/0 ticks/; s/ +[0-9]+( +[0-9]+)$/ 0\\1/";
    Run result = edited(script, "");
    cr_expect_eq(sum_of_counts(result.out), 8000);
    expect_contains(result.err, "no time, so this shows --alloc");
    expect_failure(edited(script, "--time"), 1, "no ticks");
}

Test(prof, odd_labels) {
    expect_contains(quiet_output(edited("s/printf/a;b c /", "")), "price;a:b c 30\n");
    expect_contains(quiet_output(edited("s/printf/pr\\nntf/", "")), "price;pr ntf 30\n");
    expect_contains(quiet_output(edited("s/printf/      /", "")), "price;(unnamed) 30\n");
    expect_contains(quiet_output(edited("s/pack/    /", "")), "main;(unnamed) 30\n");
}

Test(prof, columns_that_touch) {
    expect_contains(quiet_output(edited("s/no.     entries/no.    entries/; s/( 10[0-9]) /\\1/; "
                                        "s/106          3/10612345678901/",
                                        "--entries")),
                    "pack 12345678901\n");
    const char *old =
        TITLE("7", "8") "COST CENTRE MODULE       no.     entries  %time %alloc   %time %alloc\n\n"
                        "MAIN        MAIN       99999           0    0.0    0.0   100.0  100.0\n"
                        " load       Data.Sha25100000           1  100.0  100.0   100.0  100.0\n";
    expect_lines(output_of("ghcflame --to folded %s", write_file("old", old)),
                 "MAIN;Data.Sha25.load 7\n");
}

Test(prof, equal_siblings_merge) {
    expect_lines(
        quiet_output(edited(
            "s/pack       Text.Wrap  Wrap.hs:2:1   /price      Shop.Cart  Cart.hs:7:1-30/", "")),
        "MAIN 5\nMAIN;CAF 5\nMAIN;main 10\nMAIN;main;price 50\nMAIN;main;price;printf 30\n");
}

Test(prof, a_shortfall_is_refused_or_drawn_as_missing) {
    expect_failure(edited("$d", ""), 1,
                   "in.prof:14: the rows add up to 70 ticks but the header says 100");
    expect_failure(edited(TO_PERCENT "$d", ""), 1,
                   "in.prof:12: this row and those under it do not add up");
    expect_contains(edited("$d", "--keep-going").out, "MAIN;(missing) 30\n");
    expect_contains(edited(TO_PERCENT "$d", "--keep-going").out, "MAIN;main;(missing) 30\n");
    expect_contains(run("ghcflame --keep-going in.prof").out, "Partial: in.prof is damaged");
}

Test(prof, damage_names_its_line) {
    expect_failure(edited("13s/2400/oops/", ""), 1,
                   "in.prof:13: this is not a row of the call tree");
    expect_failure(edited("s/^ main/\\x1b[31m&/", ""), 1, "holds terminal colour codes");
    expect_failure(edited("s/ /\u00A0/g", ""), 1, "holds no-break spaces");
    expect_failure(edited("8,$s/ {8}/\\t/g", ""), 1, "in.prof:8: the columns are padded with tabs");
    expect_failure(edited("14s/^ +/\\t/", ""), 1, "it is indented with tabs");
    expect_failure(edited("$p", ""), 1, "rows are repeated or altered");
    expect_failure(edited("/total alloc/d", ""), 1, "lacks its `total alloc` line");
    expect_failure(edited("s/8,000/8.000/", ""), 1, "in.prof:6: `total alloc` is not a count");
    expect_failure(edited("8,$d", ""), 1, "ends before its call tree");
    expect_failure(edited("10,$d", ""), 1, "has no rows");
}

Test(prof, text_after_a_complete_tree_is_ignored_aloud) {
    Run result = edited(
        "$s/$/\\n9:1      105          12   30.0   40.0    30.0   40.0     30      3200/", "");
    expect_lines(result.out, shop_stacks);
    expect_contains(result.err, "in.prof:16: the text from here on");
}

Test(prof, old_reports_list_the_runtime_outside_their_totals) {
    expect_lines(quiet_output(edited("$s/$/\\n GC          GC         <built-in>       107         "
                                     "  0    9.0    0.0     9.0    0.0      9         0/",
                                     "")),
                 shop_stacks);
}

Test(prof, rows_of_nought_percent_give_their_cost_to_a_grey_frame) {
    const char *report = TITLE(
        "100000", "8") "COST CENTRE MODULE    no.     entries  %time %alloc   %time %alloc\n\n"
                       "MAIN        MAIN        1           0   99.9  100.0   100.0  100.0\n"
                       " a          Main        2           1    0.0    0.0     0.0    0.0\n"
                       " b          Main        3           1    0.0    0.0     0.0    0.0\n"
                       " c          Main        4           1    0.0    0.0     0.0    0.0\n";
    expect_lines(output_of("ghcflame --to folded %s", write_file("in", report)),
                 "MAIN 99900\nMAIN;(too small to name) 100\n");
    expect_contains(output_of("ghcflame in"), "MAIN (~100,000 ticks, 100.00%");
    expect_contains(output_of("ghcflame in"), "+RTS -P gives exact figures");
}

Test(prof, real_reports_add_up_to_their_headers) {
    static const char *const names[] = {"logstats.prof", "logstats-percent.prof",
                                        "logstats-json.prof"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        const char *total = output_of("sed -n '/total.alloc/s/[^0-9]//gp' %s", sample(names[i]));
        cr_expect_eq(sum_of_counts(output_of("ghcflame --to folded -a %s", sample(names[i]))),
                     strtoull(total, NULL, 10));
    }
}
