#include "layout/axis.h"
#include "layout/crowd.h"
#include "support/load.h"
#include "view/chart.h"

static const char *describe_spans(const Spans *spans, uint64_t unit) {
    const char *text = "";
    for (const Span *span = spans->items; span < spans->items + spans->count; span++)
        text = format_text("%s%u:%d-%d ", text, span->depth, (int)(span->start / unit),
                           (int)((span->start + span->width) / unit));
    return text;
}

/* The outermost frames of one thread's samples at these milliseconds. */
static const char *chart_of_samples(const char *times) {
    const char *text = "";
    for (Slice rest = slice_of(times); rest.size;) {
        Slice time = slice_shift_word(&rest);
        text = format_text("%sapp 7 50.%.*s: cycles:\n\n", text, SLICE_ARGS(time));
    }
    Analysis analysis = load_text("--flamechart", text);
    Subject subject = analysis_subject(&analysis);
    Chart chart = chart_build(&subject, (ChartOptions){0});
    text = describe_spans(&chart.lanes.items[0].calls, 1000000);
    chart_free(&chart);
    analysis_free(&analysis);
    return text;
}

Test(timed_chart, jitter_is_no_gap_but_a_pause_is) {
    cr_expect_str_eq(chart_of_samples("000 010 023 030 040 060 070"), "0:0-80 ");
    cr_expect_str_eq(chart_of_samples("000 010 020 100 110 120"), "0:0-30 0:100-130 ");
}

Test(timed_chart, samples_are_put_in_order) {
    cr_expect_str_eq(chart_of_samples("000 100 110 010 020 120"), "0:0-30 0:100-130 ");
}

Test(timed_chart, runs_of_thin_calls_are_marked) {
    Span items[] = {{0, 0, 0, 100}, {0, 1, 0, 4},  {0, 2, 0, 4},  {0, 1, 6, 4}, {0, 1, 12, 4},
                    {0, 1, 20, 30}, {0, 2, 20, 9}, {0, 2, 30, 9}, {0, 1, 80, 4}};
    Spans crowds = crowds_find(&(Spans){items, COUNT_OF(items)}, 10);
    cr_expect_str_eq(describe_spans(&crowds, 1), "1:0-16 2:20-39 ");
    free(crowds.items);
}

Test(timed_chart, the_axis_has_round_times_in_one_unit) {
    AxisMarks marks = axis_marks(750000000, 500000000, 4);
    cr_assert_eq(marks.count, 3);
    cr_expect_str_eq(marks.items[0].label.text, "0.8 s");
    cr_expect_str_eq(marks.items[2].label.text, "1.2 s");
    cr_expect_float_eq(marks.items[0].position, 0.1, 1e-9);
    free(marks.items);
}
