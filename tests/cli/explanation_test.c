/* What a Markdown summary says of noise and of renamed functions. */
#include "support/run.h"

static const char *summary_of(const char *before, const char *after) {
    return output_of("ghcflame --to markdown --diff %s %s", write_file("before", before),
                     write_file("after", after));
}

Test(explanation, a_rename_keeps_its_place_and_its_cost) {
    const char *before = "main;old;put 500\nmain;old;old.go 100\nmain;other 400\n";
    expect_contains(summary_of(before, "main;new;put 500\nmain;new;new.go 100\nmain;other 900\n"),
                    "`old` was renamed to `new`, `old.go` to `new.go`, with the same callers");
    const char *const others[] = {"main;new;put 900\nmain;new;old.go 100\nmain;other 400\n",
                                  "main;other;new;put 500\nmain;other;new;old.go 100\n",
                                  "main;new;other 500\nmain;new;old.go 100\nmain;put 400\n"};
    for (size_t i = 0; i < 3; i++)
        expect_lacks(summary_of(before, others[i]), "renamed");
}

Test(explanation, stray_samples_are_no_rename) {
    expect_lacks(summary_of("main;a 1\nmain;big 999\n", "main;b 1\nmain;big 999\n"), "renamed");
}

Test(explanation, folded_stacks_may_count_anything_so_are_never_noise) {
    expect_lacks(summary_of("a 100\n", "a 101\n"), "noise");
}

static const char *centre(int id) {
    return format_text("{\"id\":%d,\"label\":\"f%d\",\"module\":\"M\",\"src_loc\":\"M.hs:1:1\"}",
                       id, id);
}

static const char *open_row(int id, int bytes, int ticks) {
    return format_text("{\"id\":%d,\"entries\":1,\"alloc\":%d,\"ticks\":%d,\"children\":[", id,
                       bytes, ticks);
}

/* A JSON report of three functions. */
static const char *report(const char *name, int first_ticks, int other_ticks, int bytes) {
    const char *rows =
        format_text("%s%s%s]}]}]}", open_row(1, bytes, first_ticks),
                    open_row(2, bytes, other_ticks), open_row(3, bytes, other_ticks));
    const char *text = format_text("{\"program\":\"p\",\"tick_interval\":1000,\"total_ticks\":%d,"
                                   "\"total_alloc\":%d,\"cost_centres\":[%s,%s,%s],\"profile\":%s}",
                                   first_ticks + 2 * other_ticks, 3 * bytes, centre(1), centre(2),
                                   centre(3), rows);
    return write_file(name, text);
}

static const char *change_to(int first_ticks, int other_ticks, int bytes) {
    return output_of("ghcflame --to markdown --diff %s %s", report("a", 100, 100, 1000),
                     report("b", first_ticks, other_ticks, bytes));
}

Test(explanation, a_change_in_time_is_noise_unless_something_bears_it_out) {
    expect_contains(change_to(150, 100, 2000), "+16.7%)**. That is within sampling noise.");
    expect_lacks(change_to(155, 100, 2000), "noise");
    expect_contains(change_to(170, 170, 1001), "+70.0%)**. That is likely noise from the machine");
    expect_lacks(change_to(170, 170, 1100), "noise");
    expect_lacks(change_to(310, 100, 1000), "noise");
}

Test(explanation, a_trend_of_noisy_times_tells_of_allocation_too) {
    const char *text =
        output_of("ghcflame --trend --to markdown %s %s %s", report("a", 100, 100, 1000),
                  report("b", 170, 170, 1000), report("c", 170, 175, 1030));
    expect_contains(text, "Time +73.3% over 3 runs; 2 of 2 steps look like noise.");
    expect_contains(text, "Allocation +3.0% over 3 runs; small steps add up to +3.0%");
    expect_contains(text, "| +70.0% | likely noise |\n");
}

Test(explanation, names_in_markdown_link_to_their_source) {
    const char *text =
        output_of("cd $SAMPLES && ghcflame -a --to markdown --source-root logstats --source-url "
                  "'https://example.org/{file}#L{line}' --trend logstats-fixed.prof logstats.prof");
    expect_contains(text, "% | [`LogStats.Visitors.setCount`](https://example.org/");
    expect_contains(text, "\n| [`LogStats.Visitors.setCount`](https://example.org/");
}
