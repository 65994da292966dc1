/* --nameattr and --cp. */
#include "support/run.h"

static const char *xpath(const char *expression) {
    return output_of("sed 's/ xmlns=\"[^\"]*\"//' out.svg | xmllint --xpath '%s' -", expression);
}

Test(nameattr, the_picture_and_the_viewer_get_the_attributes) {
    write_file("in", "a;f 1\nb;f 1\nb;g_[k] 2\n");
    write_file("names", "\xEF\xBB\xBF"
                        "f\ttitle=<F> & co\thref=src/f.html?a=1&b=\"2\"\tid=one\r\n\r\n"
                        "g_[k]\tclass=hot\t\r\nabsent\tid=x\r\n");
    output_of("ghcflame --nameattr names in -o out.svg");
    cr_expect_str_eq(xpath("count(//a[@target=\"_top\"]/g/rect)"), "2\n");
    cr_expect_str_eq(xpath("string(//a/@href)"), "src/f.html?a=1&b=%222%22\n");
    cr_expect_str_eq(xpath("count(//*[@id=\"one\"])"), "1\n");
    expect_contains(xpath("string(//g[@id=\"one\"]/title)"), "<F> & co (1 samples, 25.00%)");
    cr_expect_str_eq(xpath("string(//g[@class=\"hot\"]/text)"), "g\n");
    write_file("data", xpath("string(//script[@class=\"data\"])"));
    expect_lines(output_of("jq -r '.frames as $f | .attributes | to_entries[] | "
                           "$f[.key | tonumber][0] + \" \" + (.value | join(\"|\"))' data"),
                 "f <F> & co|src/f.html?a=1&b=%222%22|_top|one\ng hot\n");
}

Test(nameattr, a_qualified_name_matches) {
    write_file("names", "other\tid=x\rMain.main\tid=entry\r");
    output_of("ghcflame --nameattr names %s -o out.svg", sample("logstats.prof"));
    expect_contains(xpath("string(//g[@id=\"entry\"]/title)"), "main (");
}

Test(nameattr, markup_and_script_are_refused) {
    static const char *const cases[][2] = {
        {"g_extra=style=\"x\"", "`g_extra` is refused"},
        {"onclick=go()", "`onclick` is refused"},
        {"href=javascript:go()", "can run script"},
        {"href= \r JavaScript:go()", "can run script"},
        {"href=data:text/html,x", "can run script"},
        {"title", "expected key=value"},
        {"", "expected a function's name, a tab"},
    };
    write_file("in", "a 1\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("names", format_text("a\thref=data.html\na\t%s\n", cases[i][0]));
        Run result = run("ghcflame --nameattr names in");
        expect_failure(result, 1, cases[i][1]);
        expect_contains(result.err, "names:2: ");
    }
}

Test(cp, colours_are_kept_and_added) {
    write_file("in", "main;-->;new_[j] 1\n");
    write_file("palette.map", "unused->rgb(9,9,9)\r\n-->->rgb(1, 2, 255)\r\n->rgb(4,5,6)\r\n");
    const char *first = output_of("ghcflame --cp in");
    expect_contains(first, "fill=\"#0102ff\"");
    cr_expect_str_eq(output_of("sed 's/->rgb(.*//' palette.map"), "\n-->\nmain\nnew_[j]\nunused\n");
    expect_contains(read_file("palette.map").data, "unused->rgb(9,9,9)\n");
    output_of("cp palette.map before; ghcflame --cp --colors blue in -o out.svg; "
              "cmp palette.map before");
    const char *fill = xpath("string(//g[text=\"main\"]/rect/@fill)");
    expect_contains(first, format_text("fill=\"%.7s\"", fill));
}

Test(cp, the_legend_goes_when_it_would_mislead) {
    write_file("in", "main_[j] 1\n");
    expect_contains(output_of("ghcflame --cp in > first; ghcflame --cp in"), "User or JIT code");
    expect_contains(output_of("ghcflame --cp -u LogStats %s", sample("logstats.prof")),
                    "your other code");
    write_file("palette.map", "main->rgb(255,0,0)\n");
    expect_lacks(output_of("ghcflame --cp in"), "User or JIT code");
}

Test(cp, the_file_is_never_lost) {
    write_file("in", "a 1\n");
    write_file("palette.map", "b->rgb(1,2,3)\nb->rgb(1,2,256)\n");
    expect_failure(run("ghcflame --cp in"), 1, "palette.map:2: expected name->rgb(r,g,b)");
    expect_failure(run("ghcflame --cp in --to svg -o palette.map"), 2, "names an input");
    cr_expect_str_eq(read_file("palette.map").data, "b->rgb(1,2,3)\nb->rgb(1,2,256)\n");
}

Test(cp, runs_at_once_and_batches_lose_no_colour) {
    output_of("for i in $(seq 12); do echo \"shared;f$i 1\" > $i.folded; done");
    output_of("for i in $(seq 12); do ghcflame --cp $i.folded -o $i.svg & done; wait");
    cr_expect_str_eq(output_of("grep -c ^f palette.map; mv palette.map apart"), "12\n");
    output_of("ghcflame --cp --batch site . && cmp palette.map apart");
}
