#include "support/run.h"

/* A creep in parse, a rename of emit, and a spike under it. */
static void write_history(void) {
    output_of("mkdir runs");
    write_file("runs/1.folded", "main;parse 600\nmain;emit;put 400\n");
    write_file("runs/2.folded", "main;parse 620\nmain;emit;put 400\n");
    write_file("runs/3.folded", "main;parse 620\nmain;send;put 400\n");
    write_file("runs/9.folded", "main;parse 620\nmain;send;put 400\nmain;send;a 300\n"
                                "main;send;b 210\n");
    write_file("runs/10.folded", "main;parse 650\nmain;send;put 400\n");
}

/* Without its quotation marks. */
static const char *series_of(const char *arguments) {
    return output_of("ghcflame --trend %s --to series -o series && tr -d '\"' < series", arguments);
}

Test(trend, a_series_has_every_function_of_every_run_in_natural_order) {
    write_history();
    cr_expect_str_eq(series_of("runs"),
                     "at,name,value\n1.folded,parse,600\n1.folded,put,400\n"
                     "2.folded,parse,620\n2.folded,put,400\n3.folded,parse,620\n3.folded,put,400\n"
                     "9.folded,parse,620\n9.folded,put,400\n9.folded,a,300\n9.folded,b,210\n"
                     "10.folded,parse,650\n10.folded,put,400\n");
}

Test(trend, outputs_are_of_the_last_run_or_the_one_named) {
    write_history();
    const char *command = "ghcflame --trend runs --to folded";
    expect_lines(output_of("%s", command), "main;parse 650\nmain;send;put 400\n");
    expect_lines(output_of("%s --at first", command), "main;parse 600\nmain;emit;put 400\n");
    expect_contains(output_of("%s --at 9", command), "main;send;b 210\n");
    expect_contains(output_of("%s --at runs/2.folded --growth", command), "main;parse 600 620\n");
    expect_failure(run("%s --at 4", command), 1,
                   "names no run; they go from 1.folded to 10.folded");
    expect_failure(run("%s --at 1 --growth", command), 1, "which is the one shown");
}

Test(trend, markdown_names_the_function_behind_each_step) {
    write_history();
    const char *text = output_of("ghcflame --trend runs --to markdown");
    expect_contains(text, "| `2.folded` | 1,020 | +2.0% | +2.0% | `parse` |\n");
    expect_contains(text, "| `3.folded` | 1,020 | +2.0% | 0 | `emit` was renamed to `send` |\n");
    expect_contains(text, "| `9.folded` | 1,530 | +53.0% | +50.0% | `send` |\n");
}

Test(trend, the_picture_tells_of_creep_and_of_the_spike) {
    write_history();
    const char *picture = output_of("ghcflame --trend runs --width 2400 | sed '/<script/,$d'");
    expect_contains(picture, "Cost +5.0% over 5 runs; small steps add up to +2.0%; largest step "
                             "+50.0% at 9.folded, in send.");
    expect_contains(picture, "+2.0% parse");
    expect_contains(picture, "-31.4% send");
}

Test(trend, a_budget_catches_creep_and_leaves_the_output_plain) {
    write_history();
    cr_expect_str_eq(output_of("ghcflame --trend runs --fail-above 5 --to folded"),
                     output_of("ghcflame --trend runs --to folded"));
    Run result = run("ghcflame --trend runs --fail-above 4.9 --to dot");
    cr_expect_eq(result.status, 3);
    expect_contains(result.err, "10.folded: over budget: samples grew by 5.00%");
    expect_failure(run("ghcflame --trend runs/1.folded --fail-above 5"), 1, "no earlier run");
    expect_failure(run("ghcflame --trend runs --fail-above 4 --focus 'parse|emit'"), 1,
                   "may have been renamed");
}

Test(trend, a_run_that_cannot_be_read_is_a_gap) {
    write_history();
    write_file("runs/2.folded", "");
    Run result = run("ghcflame --trend runs --to markdown --fail-above 50");
    cr_expect_eq(result.status, 1);
    expect_contains(result.err, "runs/2.folded: the file is empty");
    expect_contains(result.out, "| `2.folded` | | | | could not be read |\n");
    expect_contains(result.out, "| `3.folded` | 1,020 | +2.0% | +2.0% | `parse`; `emit` was");
    expect_lacks(run("ghcflame --trend runs --to series").out, "2.folded");
    expect_failure(run("ghcflame --trend runs --at 2"), 1, "names a run that cannot be read");
    expect_failure(run("ghcflame --trend runs/2.folded absent"), 1, "none of the runs can be read");
}

Test(trend, no_budget_passes_without_both_ends_whole) {
    write_history();
    write_file("cut", "main;parse 1\nb 2\nc");
    const char *command = "ghcflame --trend --to folded --fail-above 1000000";
    expect_failure(run("%s absent runs", command), 1, "needs two whole profiles");
    expect_failure(run("%s runs absent", command), 1, "needs two whole profiles");
    expect_failure(run("%s cut runs", command), 1, "needs two whole profiles");
    expect_failure(run("%s runs cut", command), 1, "needs two whole profiles");
    cr_expect_eq(run("%s runs/1.folded cut runs/2.folded", command).status, 0);
    expect_contains(run("ghcflame --trend --to folded runs absent").out, "main;parse 650\n");
}

Test(trend, a_pattern_means_one_thing_in_all_runs) {
    write_file("old", "m;a.b 1\nm;axb 2\n");
    write_file("mid", "m;axb 4\n");
    write_file("new", "m;a.b 8\n");
    cr_expect_str_eq(series_of("old mid new --focus a.b"),
                     "at,name,value\nold,a.b,1\nmid,all,0\nnew,a.b,8\n");
}

Test(trend, namesakes_go_by_their_folders) {
    output_of("mkdir -p h/a h/b; echo 'f 1' > h/a/x.folded; echo 'f 2.5' | gzip > h/b/x.folded");
    cr_expect_str_eq(series_of("h --at a"), "at,name,value\na/x.folded,f,1\nb/x.folded,f,2.5\n");
    expect_failure(run("ghcflame --trend h -o h/a/x.folded"), 2, "names an input");
    expect_failure(run("echo 'f 0.25' | ghcflame --trend - h/a"), 1, "save this one to a file");
}

Test(trend, unlike_recordings_are_levelled_as_in_a_diff) {
    const char *const files[] = {"logstats-json.prof", "logstats-percent.prof", "logstats.prof"};
    output_of("ghcflame -a $SAMPLES/logstats-fixed.prof -o plain.folded");
    for (size_t i = 0; i < 4; i++) {
        for (size_t j = 0; j < 4; j++) {
            const char *both = format_text("%s %s", i < 3 ? sample(files[i]) : "plain.folded",
                                           j < 3 ? sample(files[j]) : "plain.folded");
            expect_lines(output_of("ghcflame -a --to folded --trend --growth %s", both),
                         output_of("ghcflame -a --to folded --diff %s", both));
        }
    }
}

Test(trend, refuses_what_cannot_be_compared) {
    expect_failure(run("ghcflame --trend $SAMPLES/mandel-basic.xray $SAMPLES/logstats.prof"), 1,
                   "it counts ns, which cannot be compared with ticks");
    expect_failure(run("ghcflame --trend --diff a b"), 2, "--trend cannot go with --diff");
    expect_failure(run("ghcflame --trend --flamechart a"), 2, "cannot go with --flamechart");
    expect_failure(run("mkdir none; ghcflame --trend none"), 1, "this folder holds none");
    expect_failure(run("echo 'a 1 2' | ghcflame --trend"), 1, "not stacks with two counts");
}

static void write_heap(const char *name, const char *band, int peak) {
    write_file(name, format_text("JOB \"app\"\nDATE \"now\"\nSAMPLE_UNIT \"seconds\"\n"
                                 "VALUE_UNIT \"bytes\"\nBEGIN_SAMPLE 0.1\n%s\t%d\nEND_SAMPLE 0.1\n"
                                 "BEGIN_SAMPLE 0.2\n%s\t1\nSTACK\t7\nEND_SAMPLE 0.2\n"
                                 "BEGIN_SAMPLE 0.3\nEND_SAMPLE 0.3\n",
                                 band, peak, band));
}

Test(trend, a_heap_counts_by_its_peak) {
    write_heap("a.hp", "THUNK", 100);
    write_heap("b.hp", "THUNK", 300);
    const char *command = "ghcflame --trend --to series a.hp";
    cr_expect_str_eq(series_of("a.hp b.hp"), "at,name,value\na.hp,THUNK,100\nb.hp,THUNK,300\n");
    expect_contains(series_of("a.hp b.hp --focus STACK"), "a.hp,STACK,7\nb.hp,STACK,7\n");
    cr_expect_eq(run("%s b.hp --fail-above live=199", command).status, 3);
    write_heap("c.hp", "(12)main", 300);
    expect_failure(run("%s c.hp", command), 1, "which do not match");
    Run result = run("%s $SAMPLES/logstats.prof b.hp --live", command);
    cr_expect_eq(result.status, 1);
    expect_contains(result.err, "logstats.prof: there is nothing to show for --live");
    expect_contains(result.out, "\"b.hp\",\"THUNK\",300\n");
}

Test(trend, a_report_and_its_heap_profile_are_one_run) {
    output_of("mkdir h; for run in 1 2; do for kind in hp prof; do "
              "gzip < $SAMPLES/leak/cost-centres.$kind > h/$run.$kind.gz; done; done");
    const char *text = output_of("ghcflame --trend h --live --to markdown --fail-above alloc=0");
    expect_contains(text, "Live heap unchanged over 2 runs.");
    expect_contains(text, "| `2.prof.gz` |");
}
