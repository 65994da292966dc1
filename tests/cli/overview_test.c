/* The overview and the chart in the still picture. */
#include "support/binary_logs.h"
#include "support/run.h"

#define MS UINT64_C(1000000)

/* One sample a millisecond: w is `work`, g is GC, and i is idle time. */
static const char *log_of(const char *ticks) {
    EventWriter log = {0};
    event_add_centre(&log, 'w', "work");
    event_add(&log, EVENT_COST_CENTRE, 0, SLICE("\0\0\0gGC\0GC\0<built-in>\0\0"), 0);
    event_add(&log, EVENT_COST_CENTRE, 0, SLICE("\0\0\0iIDLE\0IDLE\0<built-in>\0\0"), 0);
    for (uint64_t tick = 0; ticks[tick]; tick++)
        event_add_sample(&log, tick * MS, 0, (char[]){ticks[tick], '\0'});
    event_add(&log, EVENT_MARKER, 2 * MS, SLICE("<half>"), 0);
    return event_save(&log);
}

static const char *tooltips_of_chart(const char *ticks) {
    return output_of("ghcflame --flamechart %s | grep -oE '<title>(work|GC|IDLE) [(][0-9]+'",
                     log_of(ticks));
}

Test(overview, a_call_goes_on_across_a_collection_but_not_across_idle_time) {
    cr_expect_str_eq(tooltips_of_chart("wggwgw"), "<title>work (3\n<title>GC (2\n<title>GC (1\n");
    cr_expect_str_eq(tooltips_of_chart("wgiww"),
                     "<title>work (1\n<title>work (2\n<title>GC (1\n<title>IDLE (1\n");
}

Test(overview, names_the_markers_and_leads_with_the_share_of_gc) {
    const char *picture = output_of("ghcflame %s", log_of("wgggi"));
    expect_contains(picture, ">GC took 60% of 5.00 ms</text>");
    expect_contains(picture, ">&lt;half&gt;</text>");
    expect_contains(picture, "<path class=\"faint\"");
    expect_lacks(output_of("ghcflame %s", log_of("wwwww")), "GC took");
}

Test(overview, names_short_phases_and_whole_bands) {
    const char *picture = output_of("ghcflame $SAMPLES/leak/info-tables.eventlog");
    const char *const names[] = {"load", "serve", "close", "browse",
                                 "Shop.Ledger.keepReceipt.receipt (Receipt)"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        expect_contains(picture, format_text(">%s</text>", names[i]));
}

Test(overview, gives_the_share_of_gc_in_elapsed_time_on_several_capabilities) {
    expect_contains(output_of("ghcflame $SAMPLES/logstats.eventlog"),
                    ">GC took 21% of 1.29 s</text>");
}

Test(overview, is_there_only_for_an_input_with_times) {
    const char *const timed[] = {"logstats.eventlog", "mandel.perf"};
    for (size_t i = 0; i < COUNT_OF(timed); i++)
        expect_contains(output_of("ghcflame $SAMPLES/%s", timed[i]), "<g class=\"overview\">");
    expect_lacks(output_of("ghcflame $SAMPLES/logstats.prof"), "<g class=\"overview\">");
}

Test(overview, a_trace_has_the_markers) {
    cr_expect_str_eq(output_of("ghcflame --to trace %s | jq -c '.traceEvents[] | "
                               "select(.ph == \"i\") | [.name, .ts]'",
                               log_of("www")),
                     "[\"<half>\",2000]\n");
}

Test(overview, a_lane_of_thin_calls_is_low_beside_others) {
    output_of("for t in $(seq 100 999); do printf 'app 1 1.%%s: cycles:\\n\\t1 f (app)\\n\\n' $t; "
              "done > in; { echo 'app 2 1.500: cycles:'; for i in $(seq 40); do "
              "printf '\\t1 deep%%s (app)\\n' $i; done; echo; } >> in");
    const char *picture = output_of("ghcflame --flamechart in");
    expect_contains(picture, "<title>deep40 (");
    expect_lacks(picture, "<title>deep39 (");
    expect_contains(picture, "Not drawn: the thinnest frames.");
}
