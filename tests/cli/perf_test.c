#include "support/run.h"

#define REAL "$SAMPLES/mandel.perf"
#define FRAME "\t    55a00f load+0x1f (/opt/app)\n"
#define HEADING "app 291 13.5: 7 cycles: \n"

static Run fold(const char *flags, const char *script) {
    return run("ghcflame --to folded %s %s", flags, write_file("in", script));
}

static void expect_stacks(const char *script, const char *stacks) {
    expect_lines(quiet_output(fold("", script)), stacks);
}

static void expect_name(const char *location, const char *name) {
    expect_stacks(format_text(HEADING "\t ffff10 %s\n\n", location),
                  format_text("app;%s 7\n", name));
}

Test(perf, draws_the_real_sample) {
    const char *stacks = output_of("ghcflame --to folded " REAL);
    cr_expect_eq(sum_of_counts(stacks),
                 sum_of_counts(output_of("awk '/cpu-clock/ { print $4 }' " REAL)));
    expect_contains(stacks,
                    "mandel;start_thread;worker;render_band;render_tile;render_row;blur_row ");
    expect_contains(stacks, ";kernel_clone_[k];");
    const char *chart = output_of("ghcflame --flamechart " REAL);
    expect_contains(chart, "cpu-clock: 314 ms");
    expect_contains(chart, ">thread 11107</text>");
    expect_lacks(chart, "artial");
}

Test(perf, reads_every_form_of_heading) {
    static const char *const forms[][2] = {
        {"w 2918 1372.556497:   1010 cpu-clock:ppp: ", "w;load 1010"},
        {"w 29/30 [000] 1372.05:     3 page-faults: ", "w;load 3"},
        {"ab 23927 [000] 184694.229089: cycles: ", "ab;load 1"},
        {"java 19983 cycles:", "java;load 1"},
        {"java 19983 [002] 55 cycles:", "java;load 55"},
        {"pool 2 x;y 29172 13721.136726: 9 cpu-clock: ", "pool_2_x:y;load 9"},
        {"kworker/0:1 12 [000] 3.000000001: 9 cycles: ", "kworker/0:1;load 9"},
        {":-1 -1 [001] 3.5: 9 cycles: ", ":-1;load 9"},
        {"sleep 29 [001] 13.5: sched:sched_switch: prev_comm=sleep prio=1", "sleep;load 1"},
        {"sleep 29 [001] 13.5: probe:f: dead beef (0)", "sleep;load 1"},
        {"app 29 13.5: 40 ", "app;load 40"},
    };
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        expect_stacks(format_text("%s\n" FRAME "\n", forms[i][0]),
                      format_text("%s\n", forms[i][1]));
}

Test(perf, reads_samples_of_one_line) {
    expect_stacks("   cc1 29 13.5:  40 cpu-clock:  5590e3 load+0x1f (/opt/app)\n"
                  "   cc1 29 13.6: PERF_RECORD_COMM exec: cc1:29/29\n"
                  "   cc1 29 13.7:  2 cpu-clock:  5590e3 save (/opt/app)",
                  "cc1;load 40\ncc1;save 2\n");
}

Test(perf, tidies_symbols) {
    expect_name("load+0x1 (/x/my app (deleted))", "load");
    expect_name("(anonymous namespace)::run(int)+0x2 (/a)", "(anonymous namespace)::run");
    expect_name("std::function<void (int)>::operator()(int) const (/a)",
                "std::function<void (int)>::operator()");
    expect_name("P::operator->() (/a)", "P::operator->");
    expect_name("operator<<(S&, int) (/a)", "operator<<");
    expect_name("net/http.(*Server).Serve (/a)", "net/http.(*Server).Serve");
    expect_name("[unknown] (/usr/lib/libc.so.6)", "[libc.so.6]");
    expect_name("[unknown] ([unknown])", "[unknown]");
    expect_name("(/a/b)", "[b]");
    expect_name("inner (inlined)", "inner");
}

Test(perf, marks_kernel_and_jit_code) {
    expect_name("vfs_read ([kernel.kallsyms])", "vfs_read_[k]");
    expect_name("xfs_read (/lib/modules/6.1/xfs.ko.xz)", "xfs_read_[k]");
    expect_name("[unknown] ([heap])", "[heap]");
    expect_name("Ljava/A;::f(I)->Ljava/B;::g (/tmp/perf-12.map)", "java/A:::f_[j];java/B:::g_[i]");
    expect_name("LazyCompile:f /a.js:1 (/tmp/jitted-1-2.so)", "LazyCompile:f /a.js:1_[j]");
}

Test(perf, decodes_ghc_symbols_and_no_others) {
    static const char *const decoded[][2] = {
        {"Main_zdwzzipzuZZzq_info", "Main.$wzip_Z'_[j]"},
        {"Main_grz0f6Uz0dfUe_info", "Main.größe_[j]"},
        {"Main_ZCzp_con_info", "Main.:+_[j]"},
        {"ZCMain_main_info", ":Main.main"},
        {"textzm2zi0_DataziText_pack_slow", "Data.Text.pack"},
        {"ghczmprim_GHCziTuple_Z3T_con_info", "GHC.Tuple.(,,)"},
        {"_Main_go_r2pV_info", "Main.go_[j]"},
    };
    for (size_t i = 0; i < COUNT_OF(decoded); i++)
        expect_name(format_text("%s+0x8 (/a)", decoded[i][0]), decoded[i][1]);
    static const char *const kept[] = {
        "read_zero",    "stg_upd_frame_info", "stg_IND_STATIC_info", "stg_MUT_VAR_CLEAN_info",
        "Main_zy_info", "Main_z110000U_info", "SSL_get_peer_info"};
    for (size_t i = 0; i < COUNT_OF(kept); i++)
        expect_name(format_text("%s (/a)", kept[i]), kept[i]);
}

Test(perf, reads_files_as_people_save_them) {
    static const char *const scripts[] = {
        "app 291 13.5: 7 cycles: \r\n\t 55a00f load+0x1f (/opt/app)\r\n\r\n",
        "\uFEFF# ========\n# cmdline : perf 1 a:\n#\n\n" HEADING FRAME,
        HEADING "55a00f load (/opt/app)\n\n\n",
        HEADING "        55a00f load (/opt/app)",
        HEADING "\t 55a00f load+0x1f\n  add.c:6 (inlined)\n\n",
    };
    for (size_t i = 0; i < COUNT_OF(scripts); i++)
        expect_stacks(scripts[i], "app;load 7\n");
    Run titled = fold("", "Monday's run\n" HEADING FRAME "\n");
    expect_lines(titled.out, "app;load 7\n");
    expect_contains(titled.err, "in:1: skipped");
}

Test(perf, its_header_alone_does_not_make_a_script) {
    expect_stacks("# perf version : 6.1\na;b 3\n", "a;b 3\n");
    expect_failure(fold("", "# perf version : 6.1\n#\n"), 1, "there are no samples");
}

Test(perf, draws_one_event) {
    const char *script = HEADING FRAME "\napp 291 13.6: 2 faults:u: \n" FRAME "\n" HEADING "\n";
    Run first = fold("", script);
    expect_lines(first.out, "app;load 7\napp 7\n");
    expect_contains(first.err, "the events cycles, faults; --metric chooses one");
    expect_lines(quiet_output(fold("--event faults", script)), "app;load 2\n");
    expect_contains(output_of("ghcflame --event faults:u in"), ">faults: 2<");
    expect_failure(fold("--event cache", script), 1, "the file has cycles, faults");
}

Test(perf, refuses_a_damaged_sample) {
    static const char *const damage[][2] = {
        {HEADING FRAME "\t junk\n" FRAME "\n", "in:6: expected a frame"},
        {FRAME "\n", "in:4: this frame has no sample's heading"},
        {HEADING "\t 55a00f lo", "in:5: the file is cut short"},
    };
    for (size_t i = 0; i < COUNT_OF(damage); i++) {
        const char *script = format_text(HEADING FRAME "\n%s", damage[i][0]);
        expect_failure(fold("", script), 1, damage[i][1]);
        expect_lines(fold("--keep-going", script).out, "app;load 7\n");
    }
}

Test(perf, without_timestamps_there_is_only_order) {
    const char *script = "b 1 cycles:\n" FRAME "\na 2 cycles:\n" FRAME "\nb 1 cycles:\n" FRAME "\n";
    cr_expect_str_eq(fold("--flamechart", script).out, "b;load 1\na;load 1\nb;load 1\n");
    expect_failure(fold("--start 1", script), 1, "need timestamps");
    expect_failure(fold("--start parse", HEADING), 1, "only an eventlog has markers");
}

Test(perf, keeps_idle_cpus_apart) {
    expect_lines(
        fold("--per-thread", "swapper 0 [000] 1.5: 3 cycles:\n\nswapper 0 [001] 1.5: 4 cycles:\n\n")
            .out,
        "idle CPU 0;swapper 3\nidle CPU 1;swapper 4\n");
}

Test(perf, stays_right_with_more_distinct_lines_than_it_remembers) {
    expect_lines(
        output_of("awk 'BEGIN { for (i = 0; i < 60000; i++) printf \"a 1 1.5: c:\\n"
                  "\\t%%x f%%d (/a)\\n\\t1 main (/a)\\n\\n\", i, i %% 2 }' | ghcflame --to folded"),
        "a;main;f0 30000\na;main;f1 30000\n");
}
