/* gprof's call graph: each function between its callers and its callees. */
#include "report/adjacency.h"
#include "report/page.h"

/* Unless the report asks for everything, a function shows only so many callers, and callees. */
enum { USUAL_FUNCTIONS = 20, MOST_NEIGHBOURS = 8 };

typedef enum { ROLE_CALLER, ROLE_CALLEE, ROLE_FUNCTION } Role;

typedef struct {
    Role role;
    FrameId frame;
    size_t merged; /* if not 0, the line stands for so many neighbours */
    bool is_first; /* of its function's lines */
} Line;

typedef struct {
    Sums sums;
    Adjacency adjacency;
} Side;

typedef struct {
    Page page;
    Edges edges;
    Side sides[2]; /* by role */
    ARRAY(Line) lines;
} CallGraph;

static void add_line(CallGraph *graph, Line line, uint64_t own, uint64_t total, uint64_t calls) {
    const Subject *subject = graph->page.report->subject;
    Table *table = &graph->page.table;
    ARRAY_PUSH(graph->lines, line);
    if (line.role == ROLE_FUNCTION)
        table_add_share(table, total, subject_total(subject));
    else
        table_add_blank(table);
    table_add_cost(table, subject->column, total);
    table_add_cost(table, subject->column, own);
    table_add_cost(table, subject->column, total - own);
    if (report_shows_calls(graph->page.report))
        table_add_count(table, calls);
}

static void add_edges(CallGraph *graph, Role role, const Keyed *run, size_t count) {
    const Sums *sums = &graph->sides[role].sums;
    uint64_t own = 0;
    uint64_t total = 0;
    uint64_t calls = 0;
    for (size_t i = 0; i < count; i++) {
        own += sums->own[run[i].id];
        total += sums->total[run[i].id];
        calls += graph->edges.items[run[i].id].calls;
    }
    const Edge *edge = &graph->edges.items[run->id];
    Line line = {role, role == ROLE_CALLER ? edge->caller : edge->callee, count > 1 ? count : 0};
    add_line(graph, line, own, total, calls);
}

/* Neighbours without cost share the last line, but for a function's calls of itself. */
static size_t count_lines(const CallGraph *graph, Role role, const Keyed *run, size_t count) {
    if (!graph->page.report->top)
        return count;
    size_t named = 0;
    for (; named + 1 < count && named + 1 < MOST_NEIGHBOURS; named++) {
        const Edge *edge = &graph->edges.items[run[named].id];
        if (!graph->sides[role].sums.total[run[named].id] && edge->caller != edge->callee)
            break;
    }
    return count ? named + 1 : 0;
}

/* The heaviest neighbours are those nearest to the function's own line. */
static void add_neighbours(CallGraph *graph, Role role, FrameId frame) {
    Adjacency *adjacency = &graph->sides[role].adjacency;
    adjacency_sort(adjacency, frame, &graph->edges, graph->sides[role].sums.total);
    const Keyed *run = adjacency->order + adjacency->starts[frame];
    size_t count = adjacency->starts[frame + 1] - adjacency->starts[frame];
    size_t lines = count_lines(graph, role, run, count);
    for (size_t i = 0; i < lines; i++) {
        size_t at = role == ROLE_CALLER ? lines - 1 - i : i;
        add_edges(graph, role, run + at, at + 1 == lines ? count - at : 1);
    }
}

static void add_function(CallGraph *graph, const Functions *functions, FrameId frame) {
    Sums sums = functions->cost;
    const uint64_t *calls = functions->calls;
    size_t first = graph->lines.count;
    add_neighbours(graph, ROLE_CALLER, frame);
    add_line(graph, (Line){ROLE_FUNCTION, frame}, sums.own[frame], sums.total[frame],
             calls ? calls[frame] : 0);
    add_neighbours(graph, ROLE_CALLEE, frame);
    graph->lines.items[first].is_first = true;
}

static void write_line(Page *page, const Line *line) {
    page_write_figures(page);
    if (line->role != ROLE_FUNCTION)
        page_write(page, line->role == ROLE_CALLER ? SLICE("  ← ") : SLICE("  → "), INK_FAINT);
    const char *noun = line->role == ROLE_CALLER ? "caller" : "callee";
    if (line->merged)
        page_write(page, slice_of(describe_rest(line->merged, noun).text), INK_FAINT);
    else if (line->role == ROLE_CALLER && line->frame == FRAME_ALL)
        page_write(page, SLICE("(no caller)"), INK_FAINT);
    else
        page_write_name(page, line->frame, line->role == ROLE_FUNCTION ? INK_BOLD : INK_PLAIN);
    write_byte(page->out, '\n');
}

static void write_lines(CallGraph *graph, size_t omitted) {
    Page *page = &graph->page;
    page_write_titles(page, "Function");
    for (size_t i = 0; i < graph->lines.count; i++) {
        write_text(page->out, i && graph->lines.items[i].is_first ? "\n" : "");
        write_line(page, &graph->lines.items[i]);
    }
    if (omitted) {
        write_byte(page->out, '\n');
        page_write_remark(page, slice_of(describe_rest(omitted, "function").text), INK_FAINT);
    }
}

static Side side_new(const Edges *edges, const Column *column, EdgeView view, EdgeEnd end) {
    return (Side){edges_sum(edges, column, view), adjacency_new(edges, end)};
}

void report_callers(const Report *report, Writer *out) {
    const Subject *subject = report->subject;
    CallGraph graph = {
        page_open(report, "Functions by total cost, between their callers (←) and callees (→).",
                  out),
        edges_find(subject, NULL)};
    graph.sides[ROLE_CALLER] = side_new(&graph.edges, subject->column, EDGES_AS_CALLERS, BY_CALLEE);
    graph.sides[ROLE_CALLEE] = side_new(&graph.edges, subject->column, EDGES_AS_CALLEES, BY_CALLER);
    const char *const titles[] = {"Share", "Total", "Own", "Inherited", "Calls"};
    for (size_t i = 0; i < COUNT_OF(titles) - !report_shows_calls(report); i++)
        table_add_column(&graph.page.table, titles[i]);

    Functions functions = functions_sum(subject);
    FrameList ranked = functions_rank(&functions, subject, RANK_BY_TOTAL);
    size_t shown = report_rows(report, USUAL_FUNCTIONS, ranked.count);
    for (size_t i = 0; i < shown; i++)
        add_function(&graph, &functions, ranked.items[i]);
    write_lines(&graph, ranked.count - shown);

    free(ranked.items);
    functions_free(&functions);
    for (size_t role = 0; role < COUNT_OF(graph.sides); role++) {
        sums_free(&graph.sides[role].sums);
        adjacency_free(&graph.sides[role].adjacency);
    }
    free(graph.lines.items);
    edges_free(&graph.edges);
    page_close(&graph.page);
}
