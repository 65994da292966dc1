/* PNG and PDF. */
#include "support/run.h"

/* librsvg, Pango and fontconfig keep caches until the process ends. */
#define GHCFLAME "ASAN_OPTIONS=detect_leaks=0 ghcflame"

static unsigned png_dimension(const char *path, size_t which) {
    Slice png = read_file(path);
    cr_assert(png.size > 24 && slice_starts_with(png, "\x89PNG"));
    const unsigned char *field = (const unsigned char *)png.data + 16 + 4 * which;
    return (unsigned)field[2] << 8 | field[3];
}

Test(export, png_has_the_svgs_size_times_the_scale) {
    write_file("in", "main;parse 3\n");
    output_of(GHCFLAME " --width 400 in -o one.png");
    output_of(GHCFLAME " --width 400 in --to png --scale 2 > two");
    cr_expect_eq(png_dimension("one.png", 0), 400);
    cr_expect_eq(png_dimension("two", 0), 800);
    cr_expect_eq(png_dimension("two", 1), 2 * png_dimension("one.png", 1));
    expect_contains(output_of("ghcflame --width 400 in"),
                    format_text("width=\"400\" height=\"%u\"", png_dimension("one.png", 1)));
}

Test(export, pdf_has_text_and_links_and_is_reproducible) {
    write_file("in", "main;λ<parse>;op) 3\n");
    write_file("links", "main\thref=https://example.org/é?a=(\\&b='%20\n");
    output_of(GHCFLAME " --title 'Nightly (a' --nameattr links in -o a.pdf");
    const char *text = output_of("pdftotext a.pdf -");
    expect_contains(text, "Nightly (a");
    expect_contains(text, "λ<parse>");
    expect_contains(text, "op)");
    expect_contains(output_of("pdfinfo -url a.pdf"),
                    "https://example.org/%C3%A9?a=%28%5C&b=%27%20\n");
    expect_lacks(output_of("pdfinfo a.pdf"), "Date");
    output_of(GHCFLAME " --title 'Nightly (a' --nameattr links in --to pdf | cmp - a.pdf");
}

static const char *corner_color(const char *options) {
    return output_of(GHCFLAME " %s in --to pdf | pdftoppm -x 4 -y 4 -W 1 -H 1 | tail -c 3 | "
                              "od -An -tx1",
                     options);
}

Test(export, the_page_is_light_unless_told_otherwise) {
    write_file("in", "main 3\n");
    cr_expect_str_eq(corner_color(""), " fb fa f8\n");
    cr_expect_str_eq(corner_color("--bgcolors '#000000'"), " 00 00 00\n");
}

Test(export, a_tall_picture_is_refused_as_png_and_shrunk_as_pdf) {
    output_of("(seq -s ';' 40 | tr -d '\\n'; echo ' 1') > in; echo old > out.png");
    Run refusal = run(GHCFLAME " --width 100 --height 1000 in -o out.png");
    expect_failure(refusal, 1, "the limit is 32,767 a side");
    expect_failure(run(GHCFLAME " --width 100 --height 1000 in --to png"), 1, "32,767");
    cr_expect_str_eq(output_of("cat out.png; ls -A | grep -c tmp || true"), "old\n0\n");
    output_of(GHCFLAME " --width 100 --height 1000 in -o out.png %s",
              strstr(refusal.err, "--scale"));
    cr_expect_gt(png_dimension("out.png", 1), 28000);
    expect_contains(output_of(GHCFLAME " --height 1000 in --to pdf | pdfinfo -"), " x 14400 pts");
}

Test(export, only_images_need_the_library) {
    write_file("in", "main 3\n");
    write_file("librsvg-2.so.2", "");
    expect_failure(run("LD_LIBRARY_PATH=$PWD " GHCFLAME " in -o a.png"), 1, "package librsvg2-2");
    expect_contains(output_of("test ! -e a.png && LD_LIBRARY_PATH=$PWD ghcflame in"), "<svg");
}

Test(export, a_batch_exports_on_several_threads) {
    output_of("for i in 1 2 3 4 5 6; do echo 'main;parse 3' > $i.folded; done");
    output_of(GHCFLAME " --batch site --title T --to png *.folded");
    output_of(GHCFLAME " --title T 1.folded -o a.png; for f in site/*.png; do cmp $f a.png; done");
}
