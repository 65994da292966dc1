/* What an output may replace, and what a batch makes of its own earlier outputs. */
#include "cli/outputs.h"
#include "support/run.h"

static void expect_spared(const char *make) {
    output_of("echo 'a 1' > in; (%s) > kept; cp kept copy", make);
    expect_failure(run("ghcflame -o kept in"), 2, "-o kept names a recording");
    output_of("cmp kept copy");
}

Test(guard, spares_every_kind_of_recording) {
    static const char *const recordings[] = {
        "cat \"$SAMPLES\"/logstats.prof",
        "cat \"$SAMPLES\"/logstats-json.prof",
        "jq -S . \"$SAMPLES\"/logstats-json.prof",
        "head -c 3000 \"$SAMPLES\"/logstats.eventlog",
        "cat \"$SAMPLES\"/*.perf",
        "cat \"$SAMPLES\"/mandel-basic.xray",
        "cat \"$SAMPLES\"/mandel-stacks.txt",
        "printf 'PERFILE2\\0\\0'",
        "printf 'JOB \"app\"\\nDATE \"today\"\\n'",
        "echo 'a;b 1' | gzip",
    };
    for (size_t i = 0; i < COUNT_OF(recordings); i++) {
        expect_spared(recordings[i]);
        expect_failure(run("ghcflame --to folded -o kept in"), 2, "names a recording");
    }
    expect_spared("echo 'a;b 1'");
    expect_spared("echo 'Attaching probes...'; echo 'a;b 1'; echo 'a;c 2'");
}

Test(guard, every_output_replaces_itself) {
    write_file("stacks", "cost_centres;total_ticks 1\nmain 2\n");
    /* fontconfig, which draws the text of a PNG or PDF, never frees its tables. */
    for (size_t i = 0; output_at(i); i++)
        if (output_at(i)->report != report_series && !output_at(i)->quotes_source)
            output_of("export ASAN_OPTIONS=detect_leaks=0; "
                      "for f in stacks stacks \"$SAMPLES\"/logstats.prof stacks; do "
                      "ghcflame --to %s -o out%zu \"$f\" || exit; done",
                      output_at(i)->name, i);
}

Test(guard, an_extension_gives_its_format_or_a_refusal) {
    write_file("in", "a 1\n");
    static const char *const refused[] = {"x.jpg", "x.svgz", "x.tsv", "x.svg.gz"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        expect_failure(run("ghcflame in -o %s", refused[i]), 2, "or give --to FORMAT");
    cr_expect_str_eq(output_of("ls | grep -c '^x' || true"), "0\n");
    static const char *const plain[] = {"x", "a.d/x", "app-1.2", "tmp.Xb3kQ9zLw0", ".x"};
    for (size_t i = 0; i < COUNT_OF(plain); i++)
        expect_contains(output_of("mkdir -p a.d; ghcflame in -o %s; cat %s", plain[i], plain[i]),
                        "<svg");
    cr_expect_str_eq(output_of("ghcflame in --to folded -o x.tsv; cat x.tsv"), "a 1\n");
}

Test(guard, a_batch_spares_recordings_and_other_pages) {
    output_of("mkdir site; echo 'a 1' > app; cp %s site/app.json", sample("logstats-json.prof"));
    output_of("ghcflame --batch site --to json app && ghcflame --batch site --to json app");
    output_of("cmp %s site/app.json", sample("logstats-json.prof"));
    expect_lines(output_of("ls site"), "app.json\napp-2.json\nindex.html\n");
    write_file("site/index.html", "<!DOCTYPE html><p>Home\n");
    expect_failure(run("ghcflame --batch site app"), 2, "a file that ghcflame did not write");
    expect_contains(read_file("site/index.html").data, "Home");
}

Test(guard, a_batch_run_again_refreshes_its_outputs_and_does_not_read_them) {
    output_of("mkdir -p in/x; echo 'b 1' | tee in/x/b.prof in/x-b.prof > in/lone.perf.folded");
    output_of(
        "for n in 1 2 3; do echo \"a $n\" > in/a.folded; ghcflame --batch in --to folded in; done");
    expect_lines(output_of("cd in; grep . *.folded"),
                 "a.folded:a 3\na.folded.folded:a 3\nx-b.prof.folded:b 1\nx-b.prof-2.folded:b 1\n"
                 "lone.perf.folded:b 1\nlone.perf.folded.folded:b 1\n");
    output_of("ghcflame --batch in in");
    expect_contains(read_file("in/index.html").data, "4 profiles");
}

Test(guard, a_batch_follows_links_to_each_folder_once) {
    output_of("mkdir -p in/real far; echo 'a 1' | tee in/real/a.prof > far/b.prof; "
              "ln -s real in/alias; ln -s ../far in/sub; ln -s ../in far/back; ln -s self in/self");
    output_of("ghcflame --batch site in");
    expect_lines(output_of("ls site"), "real-a.prof.svg\nsub-b.prof.svg\nindex.html\n");
}

Test(guard, a_budget_sees_into_linked_folders) {
    output_of("mkdir old new before after; echo 'f 1' | tee old/a.prof new/a.prof > before/b.prof; "
              "echo 'f 2' > after/b.prof; ln -s ../before old/sub; ln -s ../after new/sub");
    expect_failure(run("ghcflame --batch site --fail-above 2 --diff old new"), 3,
                   "new/sub/b.prof: over budget");
}
