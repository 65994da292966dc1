/* Every way in and out, and what happens when it fails. */
#include "cli/outputs.h"
#include "support/run.h"

Test(files, standard_input_gzip_and_several_files) {
    write_file("in", "a;b 1\n");
    expect_lines(output_of("ghcflame --to folded < in"), "a;b 1\n");
    expect_lines(output_of("gzip < in | ghcflame --to folded -"), "a;b 1\n");
    expect_lines(output_of("echo 'a 0.5' | ghcflame in --to=folded - in"), "a 0.5\na;b 2\n");
}

Test(files, different_units_are_not_merged) {
    const char *path = sample("logstats.prof");
    expect_failure(run("ghcflame %s %s", path, write_file("in", "a 1\n")), 1,
                   "in: it lacks the metric `alloc`");
    expect_failure(run("sed 's/@ 1000 us/@ 20 ms/' %s | ghcflame %s -", path, path), 1,
                   "ticks of 20.0 ms");
}

Test(files, other_kinds_of_file_are_named) {
    static const char *const cases[][2] = {
        {"", "in: the file is empty"},     {"\n \n", "empty"},       {"PERFILE2", "perf script"},
        {"JOB \"app\"\n", "heap profile"}, {"<?xml version", "SVG"}, {"\377\376a", "UTF-16"},
        {"\x28\xB5\x2F\xFD", "zstd -dc"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_failure(run("ghcflame %s", write_file("in", cases[i][0])), 1, cases[i][1]);
    expect_failure(run("ghcflame absent"), 1, "absent: cannot open it: No such file");
    expect_failure(run("ghcflame ."), 1, "this is a directory");
}

Test(files, cut_gzip_is_refused_or_marked) {
    output_of("seq 100000 | sed 's/.*/f& 1/' | gzip | head -c 90000 > in");
    expect_failure(run("ghcflame in"), 1, "in: the gzip data is cut short; --keep-going");
    expect_contains(run("ghcflame --keep-going in").out, "Partial: in is damaged");
}

static Run read_chain(int depth) {
    return run("(seq -s ';f' %d | tr -d '\\n'; echo ' 1') | ghcflame --to folded", depth);
}

Test(files, limits) {
    expect_contains(quiet_output(read_chain(100000)), ";f100000 1\n");
    expect_failure(read_chain(100001), 1, "standard input:1: a stack is deeper than the limit");
    expect_failure(run("yes | tr -d '\\n' | ghcflame"), 1, "longer than the limit of 16 MiB");
}

Test(files, output_replaces_a_file_through_its_link_and_keeps_its_mode) {
    write_file("in", "a 1\n");
    cr_expect_str_eq(
        output_of(
            "echo old > real; chmod 640 real; ln -s real link.folded; ghcflame in -o link.folded; "
            "cat real; stat -c %%a real; readlink link.folded"),
        "a 1\n640\nreal\n");
}

Test(files, pipes_and_standard_output_are_written_directly) {
    write_file("in", "a 1\n");
    cr_expect_str_eq(
        output_of("mkfifo pipe; ghcflame in --to folded -o pipe & cat pipe; test -p pipe"),
        "a 1\n");
    cr_expect_str_eq(
        output_of("echo old > log; ghcflame in --to folded -o /dev/stdout >> log; cat log"),
        "old\na 1\n");
}

static void expect_untouched(void) {
    cr_expect_str_eq(output_of("ls -A kept; cat kept/out"), "out\nprecious\n");
}

Test(files, a_failure_leaves_the_old_file_and_no_temporary_one) {
    output_of("mkdir kept; echo precious > kept/out; echo 'a 1' > in");
    expect_failure(run("ghcflame -o kept/out /dev/null"), 1, "empty");
    expect_failure(run("ulimit -f 1; ghcflame -o kept/out in"), 1,
                   "kept/out: cannot write it: File too large");
    expect_failure(run("ghcflame -o kept/out kept/../kept/out"), 2, "-o kept/out names an input");
    expect_failure(run("ghcflame -o kept/out < kept/out"), 2, "names an input");
    expect_failure(run("ghcflame -o kept/out --diff kept/out in"), 2, "names an input");
    expect_failure(run("ghcflame in > /dev/full"), 1, "No space left");
    expect_untouched();
}

/* Reversed, these stacks make gigabytes, so the program is still writing when the signal comes. */
Test(files, a_signal_leaves_the_old_file_and_no_temporary_one) {
    output_of("mkdir kept; echo precious > kept/out; seq 40000 | awk '{ printf \"{\\\"id\\\": 1, "
              "\\\"ticks\\\": 1, \\\"children\\\": [\" }' > open");
    write_file("head", "{\"total_ticks\": 40000, \"total_alloc\": 0, \"cost_centres\": [{\"id\": "
                       "1, \"label\": \"f\"}], \"profile\": ");
    output_of("(cat head open; yes ']}' | head -40000; echo '}') > in");
    Run result = run("ghcflame --to folded --reverse in -o kept/out & "
                     "until ls -A kept | grep -q tmp; do kill -0 $! || exit; sleep 0.01; done; "
                     "kill $!; wait $!");
    cr_expect_eq(result.status, 128 + 15);
    expect_untouched();
}

Test(files, running_out_of_memory_is_reported) {
    output_of("mkdir kept; echo precious > kept/out; seq 200000 | sed 's/$/f 1/' > in");
    Run result = run("ASAN_OPTIONS=allocator_may_return_null=1:max_allocation_size_mb=1:log_path="
                     "log ghcflame in -o kept/out");
    expect_failure(result, 1, "ghcflame: out of memory");
    expect_untouched();
}

Test(files, a_closed_pipe_is_silent) {
    cr_expect_str_eq(output_of("seq 100000 | sed 's/$/f 1/' | ghcflame --to folded | head -1"),
                     "1f 1\n");
}

Test(files, on_a_terminal_an_image_goes_beside_its_input) {
    write_file("in", "a 1\n");
    expect_contains(output_of("script -qec 'ghcflame in' /dev/null"), "in.svg");
    expect_contains(read_file("in.svg").data, "<title>a (1 samples");
    Run bare = run("script -qec ghcflame /dev/null");
    cr_expect_eq(bare.status, 2);
    expect_contains(bare.out, "Usage: ghcflame");
}

Test(files, a_long_read_shows_progress_on_a_terminal) {
    write_file(
        "slow.sh",
        "(yes 'a 1' | head -50000; sleep 0.6; yes 'a 1' | head -90000) | ghcflame -o out.svg");
    expect_contains(output_of("script -qec 'sh slow.sh' /dev/null"),
                    "ghcflame: reading standard input: ");
}

Test(usage, mistakes_name_the_option) {
    static const char *const cases[][2] = {
        {"--width 9x", "--width takes a number from 100"},
        {"--colors pink", "--colors takes ghc, hot,"},
        {"--minwidth -1", "--minwidth takes pixels"},
        {"--nope", "--nope is not an option"},
        {"-z", "no option -z"},
        {"--title", "--title needs an argument"},
        {"--reverse=1", "--reverse takes no argument"},
        {"--bgcolors red", "--bgcolors takes"},
        {"--max-nodes 1.5", "a whole number"},
        {"--encoding latin1", "--encoding takes UTF-8"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        expect_failure(run("ghcflame in %s", cases[i][0]), 2, cases[i][1]);
}

Test(usage, paths_that_would_lose_a_profile) {
    expect_failure(run("ghcflame -o a.prof b.prof"), 2, "-o a.prof is named like an input");
    expect_failure(run("ghcflame --diff a --diff b c"), 2, "--diff takes one path");
    expect_failure(run("ghcflame --diff - -"), 2, "only one profile");
}

Test(usage, help_fits_a_terminal) {
    expect_contains(output_of("ghcflame --help"), "  -u, --user-module MODULE  this module");
    cr_expect_str_eq(output_of("ghcflame --help | awk 'length > 80'"), "");
}

Test(usage, help_starts_with_the_questions_and_the_common_options) {
    const char *top = output_of("ghcflame --help | sed '/^Other metrics:/,$d'");
    static const char *const parts[] = {"Leaking?", "heap profile", "--output", "--to", "--diff"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        expect_contains(top, parts[i]);
    expect_lacks(top, "--fontwidth");
}

/* Outputs get published, and a command line can hold a password. */
Test(files, no_output_shows_the_profiled_programs_arguments) {
    output_of("sed 's/-RTS$/-RTS --key hunter2/' \"$SAMPLES/logstats.prof\" > text; "
              "sed 's/\"\\.\\/logstats\"/&, \"hunter2\"/' \"$SAMPLES/logstats-json.prof\" > json; "
              "LC_ALL=C sed 's/+RTS.-N2/hunter22/' \"$SAMPLES/logstats.eventlog\" > log; "
              "for f in text json log; do grep -q hunter2 $f || exit; done");
    for (size_t i = 0; output_at(i); i++) {
        if ((output_at(i)->draw && i > 0) || output_at(i)->report == report_series)
            continue;
        output_of("ghcflame --source-root \"$SAMPLES\" --batch site --to %s text json log",
                  output_at(i)->name);
    }
    expect_contains(output_of("cat site/*"), "logstats");
    expect_lacks(output_of("cat site/*"), "hunter2");
}
