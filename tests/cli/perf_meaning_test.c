/* Which event, time and code a perf sample belongs to. */
#include "support/run.h"

#define SAMPLE(heading, frame) "app 1 " heading ": \n\t 55a00f " frame "\n\n"
#define IN(frame) SAMPLE("1.5: 1 cycles", frame)

static Run fold(const char *flags, const char *script) {
    return run("ghcflame --to folded %s %s", flags, write_file("in", script));
}

Test(perf_meaning, an_event_is_one_on_every_kind_of_core) {
    const char *script = SAMPLE("1.5: 1 cpu_atom/cycles/P", "a (/app)")
        SAMPLE("1.6: 20 cpu_core/cycles/P", "b (/app)");
    expect_lines(quiet_output(fold("", script)), "app;a 1\napp;b 20\n");
    expect_lines(quiet_output(fold("--event cycles", script)), "app;a 1\napp;b 20\n");
    expect_lines(quiet_output(fold("--event cpu_core/cycles/P", script)), "app;b 20\n");
    expect_contains(output_of("ghcflame in"), "21 cycles");
}

Test(perf_meaning, other_events_of_those_cores_stay_apart) {
    Run mixed = fold("", SAMPLE("1.5: 1 cpu_atom/cycles:u/", "a (/app)")
                             SAMPLE("1.6: 20 cpu_core/cycles:k/", "b (/app)")
                                 SAMPLE("1.7: 300 cpu_core/branches:u/", "c (/app)"));
    expect_lines(mixed.out, "app;a 1\n");
    expect_contains(mixed.err, "the first of the events cycles,");
}

Test(perf_meaning, time_counts_from_the_earliest_sample) {
    const char *script = SAMPLE("10.5: 1 cycles", "b (/app)") SAMPLE("10.0: 20 cycles", "a (/app)")
        SAMPLE("11.0: 300 cycles", "c (/app)");
    expect_lines(fold("--start 0.4", script).out, "app;b 1\napp;c 300\n");
    expect_lines(fold("--end 0.4 --per-thread", script).out, "thread 1;app;a 20\n");
    cr_expect_str_eq(fold("--flamechart", script).out, "app;a 20\napp;b 1\napp;c 300\n");
}

Test(perf_meaning, names_and_places) {
    static const char *const cases[][2] = {
        {"f(int)::{lambda()#2}::operator()() const+0x2 (/a)", "f::{lambda()#2}::operator()"},
        {"A::f(void (*)(int)) const &::$_0::operator()(int) (/a)", "A::f::$_0::operator()"},
        {"f(std::string) [clone .cold] (/a)", "f"},
        {"[unknown] (/opt/app+0x1100)", "[app]"},
        {"stg_ap_p_info+0xffffffffffc00023+0x3 (/a)", "stg_ap_p_info"},
        {"__vdso_clock_gettime+0x1 ([vdso])", "__vdso_clock_gettime"},
        {"[unknown] ([kernel.kallsyms])", "[kernel.kallsyms]_[k]"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_lines(quiet_output(fold("", format_text(IN("%s"), cases[i][0]))),
                     format_text("app;%s 1\n", cases[i][1]));
}

Test(perf_meaning, haskell_modules_can_be_the_users) {
    const char *script = IN("LedgerziIO_load_info (/app)") IN("Main_go_info (/app)")
        IN("containers_DataziMap_insert_info (/app)");
    expect_lines(quiet_output(fold("-u Ledger", script)),
                 "app;Ledger.IO.load_[j] 1\napp;Main.go_[j] 1\napp;Data.Map.insert 1\n");
}

Test(perf_meaning, the_collector_is_runtime_only_in_ghcs_binaries) {
    const char *script = IN("evacuate1 (/app)") IN("scavenge_block (/app)") IN("read_all (/app)")
        IN("A_go_info (/app)") IN("evacuate (/drill)") IN("evacuate (/libHSrts-1.0.2.so)");
    expect_lines(quiet_output(fold("--hide-runtime", script)),
                 "app;read_all 1\napp;A.go 1\napp;evacuate 1\n");
    expect_lines(quiet_output(fold("--group-by module", script)),
                 "app;GC 3\napp;app 1\napp;A 1\napp;drill 1\n");
}
