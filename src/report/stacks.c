/* The whole call chains that have the most cost of their own, or the largest change in it. */
#include "base/sort.h"
#include "base/utf8.h"
#include "report/page.h"

enum { USUAL_ROWS = 10, CHAIN_INDENT = 4 };

typedef ARRAY(Keyed) Nodes;
typedef ARRAY(FrameId) Chain;

typedef struct {
    uint64_t after, before, calls;
} Costs;

static Costs costs_of_node(const Subject *subject, NodeId node) {
    return (Costs){subject->column->own[node], subject->base ? subject->base->own[node] : 0};
}

static Nodes rank_nodes(const Subject *subject) {
    Nodes nodes = {0};
    ARRAY_RESERVE(nodes, 1);
    for (NodeId node = 0; node < subject->profile->trie.count; node++) {
        Costs costs = costs_of_node(subject, node);
        uint64_t weight =
            costs.after > costs.before ? costs.after - costs.before : costs.before - costs.after;
        if (costs.after || costs.before)
            ARRAY_PUSH(nodes, (Keyed){~weight, node});
    }
    sort_keyed(nodes.items, nodes.count);
    return nodes;
}

static void add_columns(Page *page) {
    if (page->report->subject->base) {
        table_add_change_columns(&page->table, "Before", "After");
        return;
    }
    table_add_column(&page->table, "Own");
    table_add_column(&page->table, "%");
    if (report_shows_calls(page->report))
        table_add_column(&page->table, "Calls");
}

static void add_row(Page *page, const Keyed *nodes, size_t count) {
    const Subject *subject = page->report->subject;
    Costs costs = {0};
    const Column *calls = subject_in_metric(subject, METRIC_ENTRIES).column;
    for (size_t i = 0; i < count; i++) {
        Costs more = costs_of_node(subject, nodes[i].id);
        costs.after += more.after;
        costs.before += more.before;
        costs.calls += calls ? calls->own[nodes[i].id] : 0;
    }
    if (subject->base) {
        table_add_change(&page->table, subject, costs.before, costs.after);
        return;
    }
    table_add_cost(&page->table, subject->column, costs.after);
    table_add_share(&page->table, costs.after, subject_total(subject));
    if (report_shows_calls(page->report))
        table_add_count(&page->table, costs.calls);
}

static void write_chain(Page *page, NodeId leaf, Chain *chain) {
    const Node *nodes = page->report->subject->profile->trie.nodes;
    bool reverse = page->report->reverse;
    chain->count = 0;
    for (NodeId node = leaf; node != NODE_ROOT; node = nodes[node].parent)
        ARRAY_PUSH(*chain, nodes[node].frame);
    const size_t arrow_cells = 2;
    size_t used = PAGE_WIDTH;
    for (size_t i = 0; i < chain->count; i++) {
        FrameId frame = chain->items[reverse ? i : chain->count - 1 - i];
        size_t cells = utf8_cells(page->captions.items[frame]) + (i ? arrow_cells : 0);
        bool fits = used + 1 + cells <= PAGE_WIDTH;
        write_byte(page->out, fits ? ' ' : '\n');
        write_repeated(page->out, ' ', fits ? 0 : CHAIN_INDENT);
        used = (fits ? used + 1 : CHAIN_INDENT) + cells;
        if (i)
            page_write(page, reverse ? SLICE("← ") : SLICE("→ "), INK_FAINT);
        page_write_name(page, frame, INK_PLAIN);
    }
    write_text(page->out, "\n\n");
}

void report_stacks(const Report *report, Writer *out) {
    const Subject *subject = report->subject;
    Page page =
        page_open(report,
                  subject->base ? "Whole stacks, by the change in the cost spent at their end."
                                : "Whole stacks, by the cost spent at their end.",
                  out);
    Nodes nodes = rank_nodes(subject);
    size_t shown = report_rows(report, USUAL_ROWS, nodes.count);
    add_columns(&page);
    for (size_t row = 0; row < shown; row++)
        add_row(&page, &nodes.items[row], 1);
    if (shown < nodes.count)
        add_row(&page, &nodes.items[shown], nodes.count - shown);

    page_write_titles(&page, "Stack");
    Chain chain = {0};
    for (size_t row = 0; row < shown; row++) {
        page_write_figures(&page);
        page_write_name(&page, subject->profile->trie.nodes[nodes.items[row].id].frame, INK_BOLD);
        write_chain(&page, nodes.items[row].id, &chain);
    }
    if (shown < nodes.count) {
        page_write_figures(&page);
        page_write_remark(&page, slice_of(describe_rest(nodes.count - shown, "stack").text),
                          INK_FAINT);
    }
    free(chain.items);
    free(nodes.items);
    page_close(&page);
}
