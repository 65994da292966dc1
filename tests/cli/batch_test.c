/* --batch and its index page. */
#include "support/run.h"

static const char *index_page(void) {
    return read_file("site/index.html").data;
}

Test(batch, outputs_repeat_and_add_only_a_name_and_a_link_to_single_runs) {
    const char *files = "\"$SAMPLES\"/*.prof \"$SAMPLES\"/*.eventlog \"$SAMPLES\"/*.perf";
    output_of("ghcflame --batch site %s && ghcflame --batch a/b/again %s", files, files);
    output_of("diff -r site a/b/again");
    output_of("unlinked() { sed '/^<title>/d; /^<a href=.index.html/d; s/\"index.html\"/\"\"/'; };"
              "for f in %s; do ghcflame --subtitle \"$f\" \"$f\" | unlinked > single;"
              "unlinked < \"site/${f##*/}.svg\" | cmp - single || exit; done",
              files);
    expect_lacks(index_page(), "<script");
    expect_lacks(index_page(), "{{");
}

Test(batch, a_card_has_the_program_the_totals_and_the_top_function) {
    output_of("cp %s app.prof; ghcflame --batch site --title Nightly app.prof",
              sample("logstats.prof"));
    static const char *const parts[] = {
        "<h1>Nightly</h1>", "1 profile<", "href=\"app.prof.svg\"",         ">logstats<",
        "1.20 s",           "2.56 GB",    "LogStats.Visitors.lookupCount", "<path stroke=\"#"};
    for (size_t i = 0; i < COUNT_OF(parts); i++)
        expect_contains(index_page(), parts[i]);
}

Test(batch, bad_files_are_listed_in_order_and_the_rest_drawn) {
    write_file("good", "a 1\n");
    write_file("empty", "");
    Run result = run("ghcflame --batch site empty good absent");
    expect_failure(result, 1, "Ctrl-C\nghcflame: absent: cannot open it");
    expect_lines(output_of("ls -A site"), "good.svg\nindex.html\n");
    expect_contains(index_page(), "1 profile · 2 failed");
    expect_contains(index_page(), "<h3>empty</h3><p>the file is empty");
}

Test(batch, names_stay_text) {
    write_file("x:<b> #1%{{title}}", "<i>&{{cards}} 1\n");
    run("ghcflame --batch site --title '<u>' x:* '<s>'");
    expect_contains(index_page(), "href=\"x%3A%3Cb%3E%20%231%25%7B%7Btitle%7D%7D.svg\"");
    expect_contains(index_page(), "&lt;i&gt;&amp;{{cards}}");
    expect_lacks(index_page(), "<b>");
    expect_lacks(index_page(), "<u>");
    expect_lacks(index_page(), "<s>");
}

Test(batch, equal_names_do_not_collide) {
    output_of("mkdir x y; echo a 1 > x/p; echo b 1 > y/p; echo c 1 > x-p-2; echo d 1 > X-P");
    output_of("echo 'e 1' | ghcflame --batch site --to folded x/p y/p x-p-2 X-P -");
    expect_lines(output_of("cd site; grep . *.folded"),
                 "x-p.folded:a 1\ny-p.folded:b 1\nx-p-2.folded:c 1\nX-P-3.folded:d 1\n"
                 "stdin.folded:e 1\n");
    output_of("name=$(printf %%0255d 1); cp X-P $name; ghcflame --batch site $name");
}

Test(batch, no_input_is_overwritten) {
    output_of("echo 'a 1' > p; echo 'b 1' > p.folded; echo 'c 1' > base; ln -s base p-2.folded");
    output_of("ghcflame --batch . --to folded --diff base p p.folded");
    cr_expect_str_eq(output_of("cat p.folded base"), "b 1\nc 1\n");
    expect_lines(read_file("p-3.folded").data, "a 0 1\nc 1 0\n");
    write_file("index.html", "a 1\n");
    expect_failure(run("ghcflame --batch . index.html"), 2,
                   "overwrite ./index.html, which is an input");
    cr_expect_str_eq(read_file("index.html").data, "a 1\n");
}

Test(batch, a_folder_stands_for_its_profiles) {
    output_of("mkdir -p in/deep in/.git; cd in; echo 'a 1' | tee 10.prof 9.folded .git/x.prof "
              "README | gzip > deep/b.prof.gz; ln -s .. deep/loop");
    output_of("ghcflame --batch in/site in && ghcflame --batch in/site in/");
    cr_expect_str_eq(output_of("grep -o 'href=\"[^\"]*' in/site/index.html | cut -c7-"),
                     "9.folded.svg\n10.prof.svg\ndeep-b.prof.gz.svg\n");
    expect_failure(run("ghcflame --batch site in/site"), 1, "holds none of *.prof");
}

Test(batch, a_base_folder_pairs_files_by_name) {
    output_of("mkdir -p old/x new/x new/y; echo 'f 1' > old/x/p.prof; echo 'f 2' > old/p.prof; "
              "echo 'f 5' | tee new/x/p.prof new/y/p.prof > new/added.prof");
    output_of("ghcflame --batch site --to folded --diff old new/x/p.prof");
    cr_expect_str_eq(read_file("site/p.prof.folded").data, "f 1 5\n");
    expect_contains(index_page(), "against old/x/p.prof");
    expect_contains(index_page(), "+400.0%");

    output_of("ghcflame --batch site --to folded --diff old new/y/p.prof");
    cr_expect_str_eq(read_file("site/p.prof.folded").data, "f 2 5\n");
    expect_contains(run("ghcflame --batch site --diff old new/*/p.prof").err,
                    "there is no old/y/p.prof");

    Run result = run("ghcflame --batch site --to folded --diff old new");
    cr_expect_eq(result.status, 0);
    expect_contains(result.err, "new/added.prof: there is no old/added.prof");
    expect_contains(index_page(), "Not compared: there is no old/added.prof.");
    cr_expect_str_eq(output_of("cat site/x-p.prof.folded site/y-p.prof.folded"), "f 1 5\nf 5\n");
}

Test(batch, budgets) {
    output_of("mkdir old new; echo 'f 100' | tee old/a.prof old/b.prof > new/a.prof; "
              "echo 'f 110' > new/b.prof");
    output_of("ghcflame --batch site --diff old --fail-above 10 new");
    const char *strict = "ghcflame --batch site --diff old --fail-above 9 new";
    expect_failure(run("%s", strict), 3, "new/b.prof: over budget");
    expect_contains(index_page(), "2 profiles · 1 over budget");
    expect_contains(index_page(), "Budget: Cost may grow by 9%");
    expect_contains(index_page(), "Cost +10.0%, and the budget is +9%");
    expect_failure(run("rm old/a.prof; %s", strict), 1,
                   "new/a.prof: there is no old/a.prof to compare it with");
    expect_contains(index_page(), "<h3>new/a.prof</h3><p>there is no old/a.prof");
}

Test(batch, a_profile_that_only_the_base_has_is_named_and_fails_a_budget) {
    output_of("mkdir -p old/x new; echo 'f 1' | tee old/a.prof old/x/b.prof > new/a.prof");
    Run lenient = run("ghcflame --batch site --diff old/ new");
    cr_expect_eq(lenient.status, 0);
    expect_contains(lenient.err, "old/x/b.prof: there is no new/x/b.prof");
    expect_contains(index_page(), "1 profile · 1 only in the base");
    expect_contains(index_page(), "<h3>old/x/b.prof</h3><p>there is no new/x/b.prof");
    expect_failure(run("ghcflame --batch site --diff old --fail-above 5 new"), 1,
                   "old/x/b.prof: there is no new/x/b.prof to compare it with");
    expect_contains(index_page(), "1 profile · 1 failed");
    quiet_output(run("ghcflame --batch site --diff old --fail-above 5 new/a.prof"));
}

Test(batch, failures_and_regressions_come_first_and_the_rest_are_ranked) {
    output_of("mkdir old new; for n in a b c d e; do printf 'f 90\\ng 10\\n' > old/$n.prof; done;"
              "cd new; echo 'f 50' > a.prof; echo 'f 104' > b.prof; echo 'f 120' > c.prof;"
              "printf 'g 70\\nh 60\\n' > d.prof; : > e.prof");
    cr_expect_eq(run("ghcflame --batch site --diff old --fail-above 5 new").status, 1);
    cr_expect_str_eq(
        output_of("grep -o '<h[23]>[^<]*\\|--name:[^\"]*' site/index.html | cut -d'>' -f2 | xargs"),
        "Failed --name:4;--size:0 new/e.prof Over budget --name:3;--size:0 d.prof "
        "--name:2;--size:1 "
        "c.prof The rest --name:1;--size:0 b.prof --name:0;--size:1 a.prof\n");
    /* In d.prof, f changed most, but it shrank. */
    expect_contains(index_page(), "Grew most</dt><dd><span title=\"g\">");
}

Test(batch, a_picture_names_its_file_and_leads_back) {
    output_of("mkdir in; echo 'f 1' | tee old > 'in/a&b'; ghcflame --batch site --diff old in/*");
    const char *picture = read_file("site/a&b.svg").data;
    expect_contains(picture, "<title>in/a&amp;b</title>");
    expect_contains(picture, ">in/a&amp;b against old</text>");
    expect_contains(picture, "<a href=\"index.html\">");
    expect_lacks(output_of("ghcflame old"), "index.html");
}

Test(batch, a_preview_suits_its_kind_of_profile) {
    static const char *const cases[][2] = {{"leak/closure-types.hp", "0 0\n"},
                                           {"logstats.eventlog", "0 0\n0 .\n"},
                                           {"logstats.prof", "0 .\n"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(
            output_of("ghcflame --batch . %s; grep -o 'viewBox=.0 .' index.html | cut -c10-",
                      sample(cases[i][0])),
            cases[i][1]);
}

Test(batch, bad_usage) {
    write_file("in", "a 1\n");
    expect_failure(run("ghcflame --batch site -o a.svg in"), 2, "cannot go with -o");
    expect_failure(run("cat in | ghcflame --batch site --diff - in"), 2, "cannot take a pipe");
    expect_failure(run("ghcflame --batch in/site in"), 1, "cannot make this folder: Not a dir");
    expect_failure(run("ghcflame --batch '' in"), 2, "--batch was given an empty path");
    expect_failure(run("ghcflame ."), 1, "only --batch DIR and --trend take a directory");
}

Test(batch, previews_are_small_whatever_the_shape) {
    output_of("(seq -s ';' 5000 | tr -d '\\n'; echo ' 1') > deep");
    output_of("seq 150 | sed 's/.*/a&;b&;c&;d&;e& 1/' > wide; seq 9000 | sed 's/$/ 1/' > thin");
    static const char *const shapes[] = {"", "--inverted", "--flamechart", "--total 1e9"};
    for (size_t i = 0; i < COUNT_OF(shapes); i++) {
        output_of("ghcflame --batch site %s deep wide thin", shapes[i]);
        cr_expect_str_eq(output_of("grep -o '<svg.*</svg>' site/index.html | awk 'length < 4000' | "
                                   "wc -l"),
                         "3\n");
    }
}

/* The input is a pipe that is still being filled when the half second is over. */
Test(batch, progress_shows_on_a_terminal_and_is_erased) {
    write_file("slow.sh", "(sleep 1; echo 'a 1') | ghcflame --batch site -\n");
    expect_contains(output_of("script -qec 'sh slow.sh' /dev/null"),
                    " of 1\r\x1b[Ksite/index.html");
}
