#include "layout/layout.h"
#include "support/load.h"
#include "support/model_tree.h"

static const char *fitted(const char *name, size_t cells) {
    Label label = label_fit(slice_of(name), cells);
    return format_text("%.*s%s%.*s", SLICE_ARGS(label.stem), label.is_cut ? "…" : "",
                       SLICE_ARGS(label.tail));
}

Test(label, keeps_the_function_longest) {
    static const struct {
        const char *name;
        size_t cells;
        const char *label;
    } cases[] = {
        {"Data.Store.load", 15, "Data.Store.load"},
        {"Data.Store.load", 14, "Store.load"},
        {"Data.Store.load", 9, "load"},
        {"Data.Store.load", 3, "lo…"},
        {"Data.Store.load", 2, ""},
        {"Data.Function..", 5, "."},
        {"Data.Store.decodeAll.\\", 11, "decodeAll.\\"},
        {"Data.Store.decodeAll.\\.\\", 9, "deco….\\.\\"},
        {"Data.Store.decodeAll.(...)", 9, "decodeAll"},
        {"Store.f.(...).go", 5, "go"},
        {"Store.load [src/Store.hs:1:1]", 12, "Store.load"},
        {"std::vector<int>::push_back", 10, "push_back"},
        {"[libc.so.6]", 8, "[libc.s…"},
        {"M.名前名前", 6, "名前…"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        cr_expect_str_eq(fitted(cases[i].name, cases[i].cells), cases[i].label,
                         "%s in %zu cells is %s", cases[i].name, cases[i].cells,
                         fitted(cases[i].name, cases[i].cells));
}

static Layout lay_out(const Analysis *analysis, LayoutOptions options) {
    Subject subject = analysis_subject(analysis);
    uint32_t *ranks = names_ranks(&analysis->names);
    options.width = 1032;
    options.frame_height = 10;
    Layout layout = layout_build(&subject, ranks, &options);
    free(ranks);
    return layout;
}

/* Each box as name@x,y+width, with x and width in tenths of the graph. */
static void expect_shape(const char *stacks, LayoutOptions options, const char *expected) {
    Analysis analysis = load_text(options.chart ? "--flamechart" : "", stacks);
    Layout layout = lay_out(&analysis, options);
    const char *shape = "";
    for (size_t i = 0; i < layout.boxes.count; i++) {
        const Box *box = &layout.boxes.items[i];
        shape = format_text("%s%s%s@%g,%g+%g", shape, i ? " " : "",
                            analysis.names.items[box->span.frame].shown.data,
                            (box->x - LAYOUT_MARGIN) / 100, box->y / 10, box->width / 100);
    }
    cr_expect_str_eq(shape, expected, "got %s", shape);
    layout_free(&layout);
    analysis_free(&analysis);
}

Test(layout, each_shape) {
    const char *stacks = "m;z 2\nm;a;z 3\nm 1\nm;z 4\n";
    expect_shape(stacks, (LayoutOptions){0}, "m@0,2+10 a@0,1+3 z@0,0+3 z@3,1+6");
    expect_shape(stacks, (LayoutOptions){.inverted = true}, "m@0,0+10 a@0,1+3 z@0,2+3 z@3,1+6");
    expect_shape(stacks, (LayoutOptions){.reverse = true},
                 "all@0,3+10 m@0,2+1 z@1,2+9 a@1,1+3 m@1,0+3 m@4,1+6");
    expect_shape(stacks, (LayoutOptions){.chart = true},
                 "m@0,2+10 z@0,1+2 a@2,1+3 z@2,0+3 z@6,1+4");
    expect_shape(stacks, (LayoutOptions){.min_width = {31, true}}, "m@0,1+10 z@3,0+6");
    expect_shape(stacks, (LayoutOptions){.min_width = {301}, .whole = 20}, "m@0,0+5");
    expect_shape("a;z 4\nb;z 6\n", (LayoutOptions){.chart = true, .reverse = true},
                 "z@0,1+10 a@0,0+4 b@4,0+6");
}

Test(layout, a_vanished_subtree_keeps_its_old_width) {
    expect_shape("m;gone;x 4 0\nm;kept 1 6\n", (LayoutOptions){0},
                 "m@0,2+10 gone@0,1+4 x@0,0+4 kept@4,1+6");
}

static void expect_nested(const Layout *layout, uint64_t whole) {
    const Span *path[64] = {0};
    cr_assert_eq(layout->boxes.items[0].span.total, whole);
    for (size_t i = 0; i < layout->boxes.count; i++) {
        const Span *span = &layout->boxes.items[i].span;
        const Span *parent = span->depth ? path[span->depth - 1] : span;
        const Span *previous = path[span->depth];
        cr_assert(span->start >= parent->start &&
                  span->start + span->width <= parent->start + parent->width);
        cr_assert(!previous || previous->start + previous->width <= span->start);
        path[span->depth] = span;
    }
}

Test(layout, children_lie_within_parents_and_never_overlap) {
    for (uint64_t seed = 0; seed < 60; seed++) {
        ModelTree tree = tree_random(seed, 5000);
        Analysis analysis = load_text("", tree_as_json(&tree));
        Layout layout = lay_out(&analysis, (LayoutOptions){.reverse = seed & 1,
                                                           .chart = seed & 2,
                                                           .min_width = {(double)(seed % 3)}});
        expect_nested(&layout, tree.rows[0].total[0]);
        layout_free(&layout);
        analysis_free(&analysis);
    }
}
