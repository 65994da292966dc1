#include "report/ranking.h"

#include "report/page.h"

static Ranking rank(const Subject *subject) {
    Ranking ranking = {.functions = functions_sum(subject)};
    ranking.rows =
        functions_rank(&ranking.functions, subject, subject->base ? RANK_BY_CHANGE : RANK_BY_OWN);
    return ranking;
}

static uint64_t sum_rows(const uint64_t *by_frame, const FrameId *rows, size_t count) {
    uint64_t sum = 0;
    for (size_t i = 0; by_frame && i < count; i++)
        sum += by_frame[rows[i]];
    return sum;
}

OwnFigures ranking_own_figures(const Ranking *ranking, size_t first_row, size_t count) {
    const Functions *functions = &ranking->functions;
    const FrameId *rows = ranking->rows.items + first_row;
    return (OwnFigures){
        sum_rows(functions->cost.own, rows, count), sum_rows(functions->base_cost.own, rows, count),
        sum_rows(functions->calls, rows, count), sum_rows(functions->base_calls, rows, count)};
}

static void cut(Ranking *ranking, size_t shown) {
    ranking->shown = shown;
    ranking->omitted = ranking->rows.count - shown;
    ranking->of_omitted = ranking_own_figures(ranking, shown, ranking->omitted);
}

Ranking ranking_complete(const Report *report) {
    Ranking ranking = rank(report->subject);
    cut(&ranking, report_rows(report, 0, ranking.rows.count));
    return ranking;
}

/* The ranking puts these rows first. */
static size_t count_notable(const Ranking *ranking) {
    Sums after = ranking->functions.cost;
    Sums before = ranking->functions.base_cost;
    size_t count = 0;
    for (; count < ranking->rows.count; count++) {
        FrameId frame = ranking->rows.items[count];
        if (after.own[frame] == (before.own ? before.own[frame] : 0) &&
            after.total[frame] == (before.total ? before.total[frame] : 0))
            break;
    }
    return count;
}

static void tabulate_costs(const Report *report, const Ranking *ranking, Table *table) {
    const Subject *subject = report->subject;
    const Functions *functions = &ranking->functions;
    const char *const titles[] = {"Own", "%", "Total", "%", "Calls"};
    for (size_t i = 0; i < COUNT_OF(titles) - !report_shows_calls(report); i++)
        table_add_column(table, titles[i]);
    for (size_t row = 0; row < ranking->shown; row++) {
        FrameId frame = ranking->rows.items[row];
        const uint64_t costs[] = {functions->cost.own[frame], functions->cost.total[frame]};
        for (size_t i = 0; i < COUNT_OF(costs); i++) {
            table_add_cost(table, subject->column, costs[i]);
            table_add_share(table, costs[i], subject_total(subject));
        }
        if (report_shows_calls(report))
            table_add_count(table, functions->calls[frame]);
    }
    if (!ranking->omitted)
        return;
    table_add_cost(table, subject->column, ranking->of_omitted.cost);
    table_add_share(table, ranking->of_omitted.cost, subject_total(subject));
    table_add_blank(table);
    table_add_blank(table);
    if (report_shows_calls(report))
        table_add_count(table, ranking->of_omitted.calls);
}

static void tabulate_changes(const Subject *subject, const Ranking *ranking, Table *table) {
    Sums after = ranking->functions.cost;
    Sums before = ranking->functions.base_cost;
    table_add_change_columns(table, "Before", "After");
    table_add_column(table, "In total");
    table_add_column(table, "%");
    for (size_t row = 0; row < ranking->shown; row++) {
        FrameId frame = ranking->rows.items[row];
        table_add_change(table, subject, before.own[frame], after.own[frame]);
        table_add_difference(table, subject, before.total[frame], after.total[frame]);
    }
    if (!ranking->omitted)
        return;
    table_add_change(table, subject, ranking->of_omitted.base_cost, ranking->of_omitted.cost);
    table_add_blank(table);
    table_add_blank(table);
}

Ranking ranking_tabulate(const Report *report, size_t usual, Table *table) {
    const Subject *subject = report->subject;
    Ranking ranking = rank(subject);
    cut(&ranking, report_rows(report, usual, count_notable(&ranking)));
    if (subject->base)
        tabulate_changes(subject, &ranking, table);
    else
        tabulate_costs(report, &ranking, table);
    return ranking;
}

void ranking_free(Ranking *ranking) {
    functions_free(&ranking->functions);
    free(ranking->rows.items);
    *ranking = (Ranking){0};
}
