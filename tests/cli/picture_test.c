#include "base/writer.h"
#include "support/random.h"
#include "support/run.h"

static const char *picture(const char *flags, const char *stacks) {
    return output_of("ghcflame %s %s", flags, write_file("in", stacks));
}

static const char *random_name(Random *random) {
    static const char *const pieces[] = {
        "<script>", "]]>",  "-->",  "&amp",         "\"",     "'", "\\", "\x1b[31m",
        "\xFF",     "\xC3", "名前", "\xEF\xBF\xBE", "</svg>", ".", "x",  "\xF0\x9F\x94\xA5"};
    const char *name = "n";
    for (uint64_t count = random_below(random, 30); count--;)
        name = format_text("%s%s", name, pieces[random_below(random, COUNT_OF(pieces))]);
    return name;
}

Test(picture, is_well_formed_for_any_names) {
    static const char *const shapes[] = {"", "--reverse", "--flamechart", "--diff in"};
    for (uint64_t seed = 0; seed < 12; seed++) {
        Random random = {seed};
        const char *stacks = "";
        for (int line = 0; line < 30; line++)
            stacks = format_text("%s%s_[j];Lib.%s %d\n", stacks, random_name(&random),
                                 random_name(&random), line * line);
        write_file("in", stacks);
        write_file("text", random_name(&random));
        output_of("t=$(cat text); ghcflame --title \"$t\" --subtitle \"$t\" --notes \"$t\" "
                  "--fonttype \"$t\" "
                  "--countname \"$t\" --nametype \"$t\" %s in -o out.svg",
                  shapes[seed % COUNT_OF(shapes)]);
        cr_expect_str_eq(output_of("xmllint --xpath 'count(//*[local-name()=\"script\"])' out.svg"),
                         "2\n");
        output_of("xmllint --xpath 'string(//*[@class=\"data\"])' out.svg | jq -e .nodes");
    }
}

Test(picture, says_what_it_shows_without_script) {
    const char *svg =
        output_of("ghcflame -u LogStats %s | sed '/<script/,$d'", sample("logstats.prof"));
    expect_contains(svg, ">logstats</text>");
    expect_contains(svg, "Time: 1.20 s in 1,202 ticks");
    expect_contains(svg, "<title>MAIN (1,202 ticks, 100.00%; 1.20 s)</title>");
    expect_contains(svg, "LogStats.Visitors");
    expect_contains(svg, ">hitsPerClient</text>");
    expect_lacks(svg, "_[j]");
}

Test(picture, a_report_as_a_chart_admits_it_has_no_time_axis) {
    expect_contains(output_of("ghcflame --flamechart %s", sample("logstats.prof")),
                    "has no time axis");
    expect_lacks(picture("--flamechart", "a 1\n"), "has no time axis");
}

Test(picture, is_reproducible_unless_random) {
    const char *first = picture("", "a;b 1\n");
    cr_expect_str_eq(picture("--hash", "a;b 1\n"), first);
    cr_expect_str_neq(picture("--random", "a;b 1\n"), first);
}

Test(picture, options_of_flamegraph_pl) {
    const char *stacks = "a;b 30\na 10\n";
    expect_contains(picture("--countname us --factor 0.5", stacks),
                    "<title>b (15 us, 75.00%)</title>");
    expect_contains(picture("--total 80 --width 832", stacks),
                    "b (30 samples, 37.50%)</title><rect x=\"16\" y=\"67\" width=\"300\"");
    expect_contains(picture("--height 30 --fontsize 9", stacks), "height=\"29\"");
    expect_lacks(picture("--minwidth 80%", stacks), "<title>b ");
    expect_contains(picture("--bgcolors '#102030' --encoding utf-8", stacks),
                    "class=\"static dark\"");
    expect_contains(picture("--notes 'a note'", stacks), "<desc>a note</desc>");
    expect_contains(run("ghcflame --total 5 in").err, "--total is ignored");
}

/* The strongest channels of the frame's fill: "r", "g", "b", or two of them. */
static const char *hue_of(const char *flags, const char *stack, const char *name) {
    const char *frame =
        strstr(picture(flags, format_text("%s 1\n", stack)), format_text("<title>%s (", name));
    cr_assert_not_null(frame);
    long color = strtol(strstr(frame, "fill=\"#") + strlen("fill=\"#"), NULL, 16);
    long channels[3] = {color >> 16, color >> 8 & 0xFF, color & 0xFF};
    const char *hue = "";
    for (int i = 0; i < 3; i++)
        if (channels[i] + 28 > channels[(i + 1) % 3] && channels[i] + 28 > channels[(i + 2) % 3])
            hue = format_text("%s%c", hue, "rgb"[i]);
    return hue;
}

Test(picture, palettes_mean_what_they_say) {
    static const char *const cases[][4] = {
        {"", "f_[j]", "f", "g"},
        {"", "f_[k]", "f", "r"},
        {"", "f_[i]", "f", "gb"},
        {"--color java", "java/util/Map.get", "java/util/Map.get", "g"},
        {"--color java", "ns::f", "ns::f", "rg"},
        {"--color java", "f", "f", "r"},
        {"--colors js", "/a/b.js:1", "/a/b.js:1", "g"},
        {"--colors io", "f", "f", "b"},
        {"--colors chain", "f;--;g", "f", "b"},
        {"--colors chain", "f;--;g", "g", "gb"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(hue_of(cases[i][0], cases[i][1], cases[i][2]), cases[i][3], "case %zu", i);
}

Test(picture, a_dominant_library_is_split_into_its_parts) {
    const char *svg = picture("", "m_[j];Big.Lib.Read.A.f 30\nm_[j];Big.Lib.Read.B.f "
                                  "5\nm_[j];Big.Lib.Write.g 35\nm_[j];Data.Map.Strict.h 30\n");
    expect_contains(svg, "</tspan> Big.Lib.Read");
    expect_contains(svg, "</tspan> Big.Lib.Write");
    expect_contains(svg, "</tspan> Data.Map");
    expect_lacks(svg, "</tspan> Data.Map.Strict");
}

Test(picture, thin_frames_reach_the_viewer_up_to_the_stated_limit) {
    const char *stacks = "wide 1000000\nthin 1\n";
    expect_lacks(picture("", stacks), "<title>thin");
    expect_contains(picture("", stacks), "[\"thin\",");
    expect_lacks(picture("--max-nodes 1", stacks), "[\"thin\",");
    expect_contains(picture("--max-nodes 1", stacks), "Only the heaviest 1 stacks");
}

Test(picture, functions_too_light_to_name_leave_the_others_their_cost) {
    output_of("for i in $(seq 50); do echo \"main;jit$i;stub$i;malloc 2\"; done > in; "
              "echo 'main;big 60' >> in");
    const char *limited = output_of("ghcflame --max-functions 3 --reverse in");
    expect_contains(limited, "<title>malloc (100 samples");
    expect_contains(limited, "<title>big (60 samples");
    expect_contains(limited, "<title>(too small to name) (100 samples");
    expect_contains(limited, "The heaviest 3 functions are named");
    expect_lacks(limited, "jit");
    expect_contains(output_of("ghcflame --max-functions 3 --to folded in"), "jit50;stub50");
}

Test(picture, reversing_a_vast_recursion_is_drawn_or_refused_at_once) {
    output_of(
        "awk 'BEGIN { s = \"m\"; for (i = 0; i < 8000; i++) { s = s (i %% 2 ? \";a\" : \";b\"); "
        "print s, 1 } }' > in");
    expect_contains(output_of("ghcflame --reverse in"), "<title>a (4,000 samples");
    expect_failure(run("ghcflame --reverse --to graph in"), 1, "too deep to reverse");
    expect_failure(run("ghcflame --reverse --flamechart in"), 1, "too deep to reverse");
}
