/* The manual quotes the program, so these run what it quotes. */
#include "support/run.h"

#include <string.h>

/* Runs each `console` block of one command in a copy of `folder`, and returns their number. */
static size_t check_transcripts(const char *page, const char *folder) {
    static const char opening[] = "```console\n$ ";
    output_of("cp -R \"$SAMPLES\" samples");
    size_t count = 0;
    const char *text = read_file(sample(format_text("../docs/%s", page))).data;
    while ((text = strstr(text, opening))) {
        text += strlen(opening);
        const char *output = strchr(text, '\n') + 1;
        const char *end = strstr(output, "```");
        cr_assert_not_null(end, "%s has an open block", page);
        const char *command = format_text("%.*s", (int)(output - text), text);
        const char *quoted = format_text("%.*s", (int)(end - output), output);
        if (strncmp(quoted, "$ ", 2) == 0)
            continue;
        cr_expect_str_eq(output_of("cd %s && %s", folder, command), quoted,
                         "%s misquotes the output of %s", page, command);
        count++;
    }
    return count;
}

Test(manual, reports_are_quoted_as_they_are_printed) {
    cr_expect_geq(check_transcripts("reports.md", "samples"), 10);
}

Test(manual, the_source_listing_is_quoted_as_it_is_printed) {
    cr_expect_geq(check_transcripts("source.md", "."), 1);
}

Test(manual, the_leaking_lines_are_quoted_as_they_are_printed) {
    cr_expect_geq(check_transcripts("leaks.md", "samples/leak"), 1);
}

Test(manual, every_ghcflame_command_of_the_readme_runs) {
    output_of("S=$SAMPLES; cp -R \"$S/logstats\" src; mkdir history dist-newstyle; "
              "for f in app old history/1 history/2; do cp \"$S/logstats.prof\" $f.prof; done; "
              "cp \"$S/leak/closure-types.eventlog\" app.eventlog; "
              "cp \"$S/logstats-build/timings.txt\" dist-newstyle/Main.dump-timings");
    output_of("grep -oE '(^|`)ghcflame [^`]*' \"$SAMPLES/../README.md\" | tr -d '`' > readme.sh");
    /* One draws a PNG, and fontconfig keeps its caches until the process ends. */
    expect_contains(output_of("ASAN_OPTIONS=detect_leaks=0 sh -e readme.sh"), "lookupCount");
    expect_contains(read_file("heap.svg").data, "Live heap");
    expect_contains(read_file("build.svg").data, "Simplifier");
}
