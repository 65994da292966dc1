/* Choosing among censuses: --at, --growth and --to series, and those of an eventlog. */
#include "support/binary_logs.h"
#include "support/heap_files.h"
#include "support/run.h"

#define FOLD "ghcflame --to folded --no-annotations "
#define LEAK "\"$SAMPLES\"/leak/"

#define MS UINT64_C(1000000)

static const char *save_four(void) {
    return heap_file("a.hp", "",
                     (const char *[]){"STACK\t100\n", "STACK\t900\nTHUNK\t10\n",
                                      "STACK\t200\nTHUNK\t300\n", "STACK\t50\nTHUNK\t20\n", NULL});
}

static uint64_t total_of(const char *options) {
    return sum_of_counts(output_of(FOLD "%s a.hp", options));
}

Test(census, the_default_is_the_peak_of_what_is_shown) {
    save_four();
    cr_expect_eq(total_of(""), 910);
    cr_expect_eq(total_of("--start 0.25"), 500);
    cr_expect_eq(total_of("--focus THUNK"), 300);
    cr_expect_eq(total_of("--ignore STACK"), 300);
    cr_expect_eq(total_of("--hide STACK"), 910);
    expect_failure(run("ghcflame --start 5 a.hp"), 1, "nothing to show from 5 s");
}

Test(census, at_takes_the_nearest) {
    save_four();
    cr_expect_eq(total_of("--at first"), 100);
    cr_expect_eq(total_of("--at last"), 70);
    cr_expect_eq(total_of("--at 0.26"), 500);
    cr_expect_eq(total_of("--at 0.34"), 500);
    cr_expect_eq(total_of("--at last --end 0.35"), 500);
    expect_failure(run("ghcflame --at soon a.hp"), 1, "only an eventlog has markers");
    expect_failure(run("ghcflame --at -1 a.hp"), 2, "--at takes seconds");
    expect_failure(run("ghcflame --time --at 1 " LEAK "cost-centres.eventlog"), 1,
                   "`time` has none");
}

Test(census, a_limit_on_functions_weighs_every_census) {
    heap_file("a.hp", "", (const char *[]){"A\t9\nB\t2\nC\t1\nD\t1\nE\t1\n", "Leak\t900\n", NULL});
    const char *svg = output_of("ghcflame --at first --max-functions 4 a.hp");
    expect_contains(svg, "The heaviest 4 functions");
    expect_contains(svg, "Leak");
    expect_contains(output_of("ghcflame --factor 2 a.hp"), "Peak 900 B");
}

Test(census, growth_is_from_the_first_in_range) {
    save_four();
    expect_lines(output_of(FOLD "--growth a.hp"), "runtime;STACK 100 900\nthunks;THUNK 0 10\n");
    expect_lines(output_of(FOLD "--growth --start 0.15 --at last a.hp"),
                 "runtime;STACK 900 50\nthunks;THUNK 10 20\n");
    cr_expect_eq(run("ghcflame --growth --fail-above 800 a.hp").status, 3);
    expect_contains(run("ghcflame --growth --fail-above 800 a.hp").err,
                    "the live heap grew by 810.00%, from 100 to 910 bytes");
    cr_expect_eq(run("ghcflame --growth --fail-above 810 a.hp").status, 0);
    expect_failure(run("ghcflame --growth --end 0.15 a.hp"), 1, "needs two censuses");
    expect_failure(run("ghcflame --growth --diff a.hp a.hp"), 2, "cannot go with --diff");
}

Test(census, each_file_has_its_own_peak) {
    save_four();
    heap_file("b.hp", "", (const char *[]){"THUNK\t330\n", "STACK\t1000\n", NULL});
    cr_expect_eq(total_of("b.hp"), 1910);
    cr_expect_eq(total_of("--focus THUNK b.hp"), 630);
    expect_lines(output_of(FOLD "--focus THUNK --diff a.hp b.hp"), "THUNK 300 330\n");
    expect_failure(run("ghcflame --to series a.hp b.hp"), 1, "takes one heap profile");
}

static void expect_finding(const char *options, const char *finding) {
    expect_contains(output_of("ghcflame --to json %s a.hp", options),
                    format_text("\"%s\"", finding));
}

Test(census, the_finding_is_true_of_what_is_shown) {
    save_four();
    expect_finding("", "Peak 910 B at 200 ms; 900 B of it STACK");
    expect_finding("--at 0.3", "500 B live at 300 ms; 300 B of it thunks");
    expect_finding("--ignore THUNK --at 0.3", "200 B live at 300 ms; 200 B of it STACK");
    expect_finding("--hide '(?i)thunk' --at 0.3", "500 B live at 300 ms; 300 B of it thunks");
    expect_finding("--growth --at 0.3",
                   "The heap grew by 400 B from 100 ms to 300 ms; thunks by 300 B");
    expect_finding("--growth --at last",
                   "The heap shrank by 30 B from 100 ms to 400 ms; STACK by 50 B");
    expect_finding("a.hp", "2 peaks add up to 1.82 kB; 1.80 kB of it STACK");
}

Test(census, the_finding_names_what_grew_and_not_a_level_table) {
    heap_file("a.hp", "",
              (const char *[]){"Table\t10\n", "Table\t600\nLeak\t50\n", "Table\t600\nLeak\t100\n",
                               "Table\t600\nLeak\t150\n", "Table\t600\nLeak\t200\n", NULL});
    expect_finding("", "Peak 800 B at 500 ms; Leak grew to 200 B");
    expect_finding("--start 0.35 --at first", "750 B live at 400 ms; 600 B of it Table");
    expect_contains(output_of("ghcflame " LEAK "info-tables.eventlog"),
                    "Peak 13.9 MB at 454 ms; thunks grew to 1.83 MB");
}

Test(census, an_absent_band_that_is_never_visible_gets_no_colour) {
    const char *svg = output_of("ghcflame " LEAK "closure-types.eventlog");
    expect_contains(svg, ">STACK<");
    expect_lacks(svg, ">ARR_WORDS<");
}

Test(census, a_spike_at_start_up_hides_no_larger_climb) {
    heap_file("a.hp", "",
              (const char *[]){"Load\t890\n", "Load\t900\n", "Leak\t20\n", "Leak\t150\n",
                               "Leak\t300\n", "Leak\t5\n", NULL});
    const char *climb =
        "After the peak the heap grew by 280 B from 300 ms to 500 ms; --start 0.3 shows that";
    expect_finding("", format_text("Peak 900 B at 200 ms; 900 B of it Load. %s", climb));
    expect_contains(run("ghcflame --growth a.hp").out, climb);
    expect_contains(run(FOLD "--growth a.hp").err, climb);
    expect_finding("--growth --start 0.3",
                   "The heap grew by 280 B from 300 ms to 500 ms; Leak by 280 B");
    expect_lacks(output_of("ghcflame --growth --at 0.2 a.hp"), "After the peak");
    expect_lacks(output_of("ghcflame --growth --ignore Leak a.hp"), "After the peak");
}

Test(census, a_spike_at_start_up_passes_no_budget_that_a_later_climb_exceeds) {
    heap_file("a.hp", "",
              (const char *[]){"Load\t8900\n", "Load\t9000\n", "Leak\t20\n", "Leak\t50\n", NULL});
    const char *judge = FOLD "-o out.folded --growth a.hp --fail-above";
    expect_failure(run("%s 149", judge), 1, "grew by 30 B from 300 ms to 400 ms; --start 0.3");
    expect_failure(run("%s live=10 a.hp", judge), 1, "cannot be judged");
    expect_failure(run("%s 1", judge), 3, "from 8,900 to 9,000");
    expect_failure(run("%s 149 --start 0.3", judge), 3, "from 20 to 50");
    output_of("%s 150", judge);
    output_of("%s 10 --end 0.3", judge);
    output_of("%s 10 --at 0.2", judge);
    output_of("%s 10 --ignore Leak", judge);
}

Test(census, a_series_has_even_those_that_a_filter_empties) {
    cr_expect_str_eq(output_of("ghcflame --to series --focus THUNK %s", save_four()),
                     "at,name,value\n0.1,\"all\",0\n0.2,\"THUNK\",10\n0.3,\"THUNK\",300\n"
                     "0.4,\"THUNK\",20\n");
    cr_expect_str_eq(output_of("ghcflame --to series --hide '^[A-Z]' --hide 'thunks' --hide "
                               "runtime --start 0.35 a.hp"),
                     "at,name,value\n0.4,\"all\",70\n");
}

static void add_labelled(EventWriter *log, uint8_t bytes, const char *label) {
    Writer payload = {0};
    write_format(&payload, "%c%c%c%c%c%c%c%c%c%s%c", 0, 0, 0, 0, 0, 0, 0, 0, bytes, label, 0);
    event_add(log, EVENT_LABELLED_HEAP_SAMPLE, 0, writer_contents(&payload), 0);
    writer_free(&payload);
}

#define SETTINGS(breakdown, selectors) SLICE("\0\0\0\0\0\0\0\0\0\0\0\0" breakdown selectors)
#define ERA "\0\0\0\0\0\0\0\0"

Test(census, those_of_biographies_have_their_true_times) {
    EventWriter log = {0};
    event_add(&log, EVENT_HEAP_PROFILE_BEGIN, 0, SETTINGS("\6", "\0\0Int\0\0\0\0\0"), 0);
    event_add(&log, EVENT_LATE_CENSUS_BEGIN, 900 * MS, SLICE(ERA "\0\0\0\0\0\x0F\x42\x40"), 0);
    add_labelled(&log, 9, "VOID");
    event_add(&log, EVENT_LATE_CENSUS_BEGIN, 900 * MS, SLICE(ERA "\0\0\0\0\0\x2D\xC6\xC0"), 0);
    add_labelled(&log, 7, "USE");
    event_add(&log, EVENT_MARKER, 4 * MS, SLICE("done"), 0);
    const char *path = event_save(&log);
    cr_expect_str_eq(output_of("ghcflame --to series %s", path),
                     "at,name,value\n0.001,\"VOID (never used)\",9\n0.003,\"USE (in use)\",7\n");
    expect_lines(output_of(FOLD "--at done %s", path), "USE (in use) 7\n");
    expect_failure(run(FOLD "--at done --end 0.002 %s", path), 1, "lies between");
    expect_contains(output_of("ghcflame --to json %s", path), "Part of the heap");
    expect_lines(run("head -c -30 %s | " FOLD "--at last", path).out, "VOID (never used) 9\n");
}

#define TABLE(address, fields) SLICE("\0\0\0\0\0\0\0" address fields "\0")

Test(census, info_tables_name_bands_wherever_they_are_defined) {
    EventWriter log = {0};
    event_add(&log, EVENT_HEAP_PROFILE_BEGIN, 0, SETTINGS("\x08", "\0\0\0\0\0\0\0"), 0);
    event_add(&log, EVENT_INFO_TABLE, 0,
              TABLE("\x1A", "sat_s5ir_info\00015\0Int\0add\0A\0A.hs:3:1-9"), 1);
    event_add(&log, EVENT_INFO_TABLE, 0, TABLE("\x1B", "T_A_1_con_info\0002\0T\0add\0A\0A.hs:4:1"),
              1);
    event_add(&log, EVENT_CENSUS_BEGIN, MS, SLICE(ERA), 0);
    static const char *const labels[] = {"0x1a", "0x1b", "0x1c", "0x1d", "0x77", "0x78"};
    for (size_t i = 0; i < COUNT_OF(labels); i++)
        add_labelled(&log, (uint8_t)(32 >> i), labels[i]);
    event_add(&log, EVENT_INFO_TABLE, 0, TABLE("\x1C", "sat_s9_info\00016\0[a_a5aF]\0\0A\0:"), 1);
    event_add(&log, EVENT_INFO_TABLE, 0, TABLE("\x1D", "go_r7Qb_info\0009\0\0\0A\0:"), 1);
    const char *path = event_save(&log);
    expect_lines(output_of(FOLD "-S --no-qualified %s", path),
                 "A;add;add (thunk :: Int) [A.hs:3:1-9] 32\nA;add;add (T) [A.hs:4:1] 16\n"
                 "A;(anonymous thunk :: [a]) 8\nA;go (function) 4\n"
                 "(unnamed: built without -finfo-table-map) 3\n");
    expect_contains(output_of("ghcflame --to json %s", path), "40 B of it thunks");
}
