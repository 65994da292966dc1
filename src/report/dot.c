/* The heaviest functions and the calls between them, for Graphviz. */
#include "base/utf8.h"
#include "report/adjacency.h"
#include "report/page.h"
#include "view/figures.h"
#include "view/totals.h"

enum { USUAL_NODES = 36, ARROWS_PER_NODE = 2, NAME_CELLS = 60, NOTICE_CELLS = 500 };

/* Unless the report gives a number, lighter functions are left out. So are lighter arrows. */
static const double min_share = 0.005;

static const Escapes dot = {{['"'] = "\\\"", ['\\'] = "\\\\", ['&'] = "&amp;"}};

typedef struct {
    const Report *report;
    const Subject *subject;
    Writer *out;
    Functions functions;
    bool *is_drawn; /* by frame */
    size_t drawn, with_cost;
} Drawing;

static double share_of(const Drawing *drawing, uint64_t cost) {
    return (double)cost / (double)subject_total(drawing->subject);
}

static void choose_from(Drawing *drawing, RankBy by, size_t limit) {
    Sums sums = drawing->functions.cost;
    const uint64_t *costs = by == RANK_BY_OWN ? sums.own : sums.total;
    double least = drawing->report->top == TOP_DEFAULT ? min_share : 0;
    FrameList ranked = functions_rank(&drawing->functions, drawing->subject, by);
    for (size_t i = 0; i < ranked.count && drawing->drawn < limit; i++) {
        FrameId frame = ranked.items[i];
        if (!costs[frame] || share_of(drawing, costs[frame]) < least)
            break;
        drawing->drawn += !drawing->is_drawn[frame];
        drawing->is_drawn[frame] = true;
    }
    free(ranked.items);
}

/* By total alone, a deep program would show only its outer wrappers. */
static void choose_functions(Drawing *drawing) {
    const uint64_t *totals = drawing->functions.cost.total;
    for (size_t frame = 0; frame < drawing->functions.count; frame++)
        drawing->with_cost += totals[frame] > 0;
    size_t limit = report_rows(drawing->report, USUAL_NODES, drawing->with_cost);
    choose_from(drawing, RANK_BY_OWN, limit / 2);
    choose_from(drawing, RANK_BY_TOTAL, limit);
}

/* Graphviz refuses very long strings, and draws long names very wide. */
static void write_cut(Writer *out, Slice text, size_t cells) {
    Slice shown = utf8_take_cells(text, cells);
    write_escaped(out, shown, &dot);
    write_text(out, shown.size < text.size ? "…" : "");
}

static void write_heading(const Drawing *drawing) {
    const Profile *profile = drawing->subject->profile;
    Writer *out = drawing->out;
    write_text(out, "digraph profile {\n  graph [fontname=Helvetica, nodesep=0.2, ranksep=0.3, "
                    "labelloc=t, labeljust=l, label=\"");
    write_cut(out, profile->program, NAME_CELLS);
    write_text(out, " · ");
    totals_write(out, drawing->subject, &dot);
    if (drawing->drawn < drawing->with_cost)
        write_format(out, "\\l%s of %s functions. Dashed arrows pass through those left out.",
                     number_grouped(drawing->drawn, 0).text,
                     number_grouped(drawing->with_cost, 0).text);
    for (size_t i = 0; i < profile->notices.count; i++) {
        if (!subject_shows_notice(drawing->subject, &profile->notices.items[i]))
            continue;
        write_text(out, "\\l");
        write_cut(out, profile->notices.items[i].text, NOTICE_CELLS);
    }
    write_text(out, "\\l \\l\"];\n"
                    "  node [fontname=Helvetica, fontsize=12, shape=box, style=\"filled,rounded\", "
                    "fontcolor=white];\n"
                    "  edge [fontname=Helvetica, fontsize=11];\n");
}

/* From blue through green to red, as hue, saturation and value, all dark enough for white text. */
static void write_heat(Writer *out, const char *attribute, double share) {
    write_text(out, attribute);
    write_numeral(out, number_fixed(0.62 * (1 - share) * (1 - share), 3));
    write_text(out, " 0.850 ");
    write_numeral(out, number_fixed(0.48 + 0.25 * share * share * share, 3));
    write_byte(out, '"');
}

static void write_share(const Drawing *drawing, uint64_t cost) {
    Numeral share = number_percent(cost, subject_total(drawing->subject), 1);
    write_numeral(drawing->out, figure_mark(drawing->subject->column->is_estimate, share));
}

static void write_calls(const Drawing *drawing, uint64_t calls) {
    if (!calls || !report_shows_calls(drawing->report))
        return;
    write_text(drawing->out, "\\n ");
    write_numeral(drawing->out, number_grouped(calls, 0));
    write_text(drawing->out, "×");
}

static void write_node(const Drawing *drawing, FrameId frame, Slice caption) {
    Writer *out = drawing->out;
    Sums sums = drawing->functions.cost;
    const uint64_t *calls = drawing->functions.calls;
    size_t module = caption_module_size(caption, &drawing->subject->profile->frames.items[frame]);
    write_text(out, "  n");
    write_integer(out, frame);
    write_text(out, " [label=\"");
    if (module) {
        write_cut(out, slice_take(caption, module - 1), NAME_CELLS);
        write_text(out, "\\n");
    }
    write_cut(out, slice_drop(caption, module), NAME_CELLS);
    write_text(out, "\\n");
    write_share(drawing, sums.total[frame]);
    write_text(out, " (own ");
    write_share(drawing, sums.own[frame]);
    write_byte(out, ')');
    write_calls(drawing, calls ? calls[frame] : 0);
    write_heat(out, "\", color=\"", share_of(drawing, sums.total[frame]));
    write_text(out, "];\n");
}

static void write_arrow(const Drawing *drawing, const Edge *edge, uint64_t cost) {
    Writer *out = drawing->out;
    double share = share_of(drawing, cost);
    write_text(out, "  n");
    write_integer(out, edge->caller);
    write_text(out, " -> n");
    write_integer(out, edge->callee);
    write_text(out, " [label=\" ");
    write_share(drawing, cost);
    write_calls(drawing, edge->is_direct ? edge->calls : 0);
    write_heat(out, "\", color=\"", share);
    write_heat(out, ", fontcolor=\"", share);
    write_text(out, ", penwidth=");
    write_numeral(out, number_fixed(0.8 + 4 * share, 1));
    write_text(out, edge->is_direct ? "];\n" : ", style=dashed];\n");
}

/* The cost below which arrows are left out, so that those between few nodes stay few. */
static uint64_t least_arrow_cost(const Drawing *drawing, const Edges *edges,
                                 const uint64_t *costs) {
    if (!drawing->report->top)
        return 0;
    uint64_t least = (uint64_t)(min_share * (double)subject_total(drawing->subject));
    size_t limit = ARROWS_PER_NODE * drawing->drawn;
    if (edges->count - 1 <= limit)
        return least;
    Keyed *order = NEW_ZEROED(Keyed, edges->count - 1);
    for (EdgeId id = 1; id < edges->count; id++)
        order[id - 1].key = ~costs[id];
    sort_keyed(order, edges->count - 1);
    uint64_t first_too_many = ~order[limit].key;
    free(order);
    return first_too_many < least ? least : first_too_many + 1;
}

/* Every function keeps the heaviest arrow from another, however light. */
static void write_arrows(const Drawing *drawing) {
    Edges edges = edges_find(drawing->subject, drawing->is_drawn);
    Sums sums = edges_sum(&edges, drawing->subject->column, EDGES_AS_ARROWS);
    Adjacency callers = adjacency_new(&edges, BY_CALLEE);
    for (FrameId frame = 0; frame < drawing->functions.count; frame++)
        adjacency_sort(&callers, frame, &edges, sums.total);
    uint64_t least = least_arrow_cost(drawing, &edges, sums.total);
    FrameId reached = FRAME_NONE;
    for (size_t i = 0; i + 1 < edges.count; i++) {
        const Edge *edge = &edges.items[callers.order[i].id];
        uint64_t cost = sums.total[callers.order[i].id];
        bool is_needed = edge->callee != reached && edge->caller != edge->callee;
        if (is_needed)
            reached = edge->callee;
        if (cost && drawing->is_drawn[edge->caller] && (is_needed || cost >= least))
            write_arrow(drawing, edge, cost);
    }
    adjacency_free(&callers);
    sums_free(&sums);
    edges_free(&edges);
}

void report_dot(const Report *report, Writer *out) {
    const Subject *subject = report->subject;
    Drawing drawing = {report, subject, out, functions_sum(subject),
                       NEW_ZEROED(bool, subject->profile->frames.count)};
    Captions captions = captions_new(subject);
    choose_functions(&drawing);
    write_heading(&drawing);
    for (FrameId frame = 0; frame < drawing.functions.count; frame++)
        if (drawing.is_drawn[frame])
            write_node(&drawing, frame, captions.items[frame]);
    write_arrows(&drawing);
    write_text(out, "}\n");
    captions_free(&captions);
    free(drawing.is_drawn);
    functions_free(&drawing.functions);
}
