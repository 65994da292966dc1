/* The call tree, with shares of the whole (graph) or of the line above (fractal). As in perf, only
 * a fork indents, so that a long chain of calls stays on the screen. */
#include "base/sort.h"
#include "report/page.h"
#include "view/outline.h"

static const double usual_min_share = 0.01;

/* Deeper forks show their number in place of the leftmost guides. */
enum { MOST_GUIDES = 16 };

typedef struct {
    uint32_t parent; /* an index into the spans; the first is its own parent */
    uint32_t children, children_written;
    uint32_t indent; /* the number of forks above it */
} Line;

typedef struct {
    Spans spans;
    Line *lines;
    bool is_cut;
} Tree;

static Spans outline_above(const Report *report, double min_share) {
    return outline_build(report->subject,
                         &(OutlineOptions){.from_leaves = report->reverse, .min_share = min_share});
}

/* The sort is stable and no span is wider than its parent, so what is kept is still a tree. */
static void keep_widest(Spans *spans, size_t count) {
    Keyed *order = NEW_ZEROED(Keyed, spans->count);
    for (uint32_t i = 0; i < spans->count; i++)
        order[i] = (Keyed){~spans->items[i].width, i};
    sort_keyed(order, spans->count);
    for (size_t i = 0; i < count; i++)
        order[i].key = order[i].id;
    sort_keyed(order, count);
    for (size_t i = 0; i < count; i++)
        spans->items[i] = spans->items[order[i].id];
    spans->count = count;
    free(order);
}

/* Lowers the bar by steps, since the whole of a reversed tree can be vast. */
static Tree choose_spans(const Report *report) {
    double share = report->top ? usual_min_share : 0;
    Tree tree = {.spans = outline_above(report, share)};
    if (!report->top || report->top == TOP_DEFAULT)
        return tree;
    while (tree.spans.count <= report->top && share * (double)tree.spans.items[0].width > 1) {
        free(tree.spans.items);
        tree.spans = outline_above(report, share /= 8);
    }
    tree.is_cut = tree.spans.count > report->top;
    if (tree.is_cut)
        keep_widest(&tree.spans, report->top);
    return tree;
}

static void link_lines(Tree *tree) {
    const Span *spans = tree->spans.items;
    Line *lines = tree->lines = NEW_ZEROED(Line, tree->spans.count);
    for (uint32_t i = 1; i < tree->spans.count; i++) {
        uint32_t parent = i - 1;
        while (parent && spans[parent].depth >= spans[i].depth)
            parent = lines[parent].parent;
        lines[i].parent = parent;
        lines[parent].children++;
    }
    for (size_t i = 1; i < tree->spans.count; i++)
        lines[i].indent = lines[lines[i].parent].indent + (lines[lines[i].parent].children > 1);
}

static void tabulate(Page *page, const Tree *tree, bool of_parent) {
    const Subject *subject = page->report->subject;
    Table *table = &page->table;
    table_add_column(table, "Share");
    if (subject->base)
        table_add_change_columns(table, "Before", "After");
    else
        table_add_column(table, "Total");
    for (size_t i = 0; i < tree->spans.count; i++) {
        const Span *span = &tree->spans.items[i];
        const Span *parent = &tree->spans.items[tree->lines[i].parent];
        table_add_share(table, span->total, of_parent ? parent->total : subject_total(subject));
        if (subject->base)
            table_add_change(table, subject, span->base_total, span->total);
        else
            table_add_cost(table, subject->column, span->total);
    }
}

/* `is_open` tells for each fork above whether it has branches still to come. */
static void spell_guides(Writer *text, const bool *is_open, size_t indent, bool starts_branch) {
    text->size = 0;
    size_t first = indent > MOST_GUIDES ? indent - MOST_GUIDES : 0;
    if (first) {
        write_byte(text, '+');
        write_integer(text, first);
        write_byte(text, ' ');
    }
    for (size_t fork = first; fork < indent; fork++) {
        if (starts_branch && fork + 1 == indent)
            write_text(text, is_open[fork] ? "├ " : "└ ");
        else
            write_text(text, is_open[fork] ? "│ " : "  ");
    }
}

static void write_lines(Page *page, const Tree *tree) {
    bool *is_open = NEW_ZEROED(bool, tree->spans.count);
    Writer guides = {0};
    for (size_t i = 0; i < tree->spans.count; i++) {
        Line *parent = &tree->lines[tree->lines[i].parent];
        bool starts_branch = i && parent->children > 1;
        if (starts_branch)
            is_open[parent->indent] = ++parent->children_written < parent->children;
        spell_guides(&guides, is_open, tree->lines[i].indent, starts_branch);
        page_write_figures(page);
        page_write(page, writer_contents(&guides), INK_FAINT);
        page_write_name(page, tree->spans.items[i].frame, INK_PLAIN);
        write_byte(page->out, '\n');
    }
    writer_free(&guides);
    free(is_open);
}

static void write_tree(const Report *report, bool of_parent, Writer *out) {
    static const char *const legends[2][2] = {
        {"Each function with its callees below it. Shares are of the whole.",
         "Each function with its callees below it. Shares are of the caller."},
        {"Own costs, each with its callers below it. Shares are of the whole.",
         "Own costs, each with its callers below it. Shares are of the callee."}};
    Page page = page_open(report, legends[report->reverse][of_parent], out);
    Tree tree = choose_spans(report);
    link_lines(&tree);
    tabulate(&page, &tree, of_parent);
    page_write_titles(&page, "Function");
    write_lines(&page, &tree);
    if (tree.is_cut || report->top == TOP_DEFAULT) {
        write_byte(out, '\n');
        page_write_remark(
            &page,
            tree.is_cut ? SLICE("Lighter lines are left out; --top 0 shows all.")
                        : SLICE("Any lines under 1% of the whole are left out; --top 0 shows all."),
            INK_FAINT);
    }
    free(tree.spans.items);
    free(tree.lines);
    page_close(&page);
}

void report_graph(const Report *report, Writer *out) {
    write_tree(report, false, out);
}

void report_fractal(const Report *report, Writer *out) {
    write_tree(report, true, out);
}
