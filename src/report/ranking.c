#include "report/ranking.h"

#include "report/page.h"

static Ranking rank(const Subject *subject) {
    Ranking ranking = {.functions = functions_sum(subject->profile)};
    ranking.rows = functions_rank(&ranking.functions, subject,
                                  subject->profile->is_comparison ? RANK_BY_CHANGE : RANK_BY_OWN);
    return ranking;
}

static void cut(Ranking *ranking, size_t shown) {
    ranking->shown = shown;
    ranking->omitted = ranking->rows.count - shown;
    for (Column column = 0; column < COLUMN_COUNT; column++) {
        const uint64_t *own = ranking->functions.columns[column].own;
        for (size_t row = shown; own && row < ranking->rows.count; row++)
            ranking->omitted_own[column] += own[ranking->rows.items[row]];
    }
}

Ranking ranking_complete(const Report *report) {
    Ranking ranking = rank(report->subject);
    cut(&ranking, report_rows(report, 0, ranking.rows.count));
    return ranking;
}

/* The ranking puts these rows first. */
static size_t count_notable(const Ranking *ranking, Metric metric) {
    Sums after = ranking->functions.columns[metric];
    Sums before = ranking->functions.columns[base_column(metric)];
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
    const Sums *columns = ranking->functions.columns;
    const char *const titles[] = {"Own", "%", "Total", "%", "Calls"};
    for (size_t i = 0; i < COUNT_OF(titles) - !report_shows_calls(report); i++)
        table_add_column(table, titles[i]);
    for (size_t row = 0; row < ranking->shown; row++) {
        FrameId frame = ranking->rows.items[row];
        const uint64_t costs[] = {columns[subject->metric].own[frame],
                                  columns[subject->metric].total[frame]};
        for (size_t i = 0; i < COUNT_OF(costs); i++) {
            table_add_cost(table, subject_measure(subject), costs[i]);
            table_add_share(table, costs[i], subject_total(subject));
        }
        if (report_shows_calls(report))
            table_add_count(table, columns[METRIC_ENTRIES].own[frame]);
    }
    if (!ranking->omitted)
        return;
    table_add_cost(table, subject_measure(subject), ranking->omitted_own[subject->metric]);
    table_add_share(table, ranking->omitted_own[subject->metric], subject_total(subject));
    table_add_blank(table);
    table_add_blank(table);
    if (report_shows_calls(report))
        table_add_count(table, ranking->omitted_own[METRIC_ENTRIES]);
}

static void tabulate_changes(const Subject *subject, const Ranking *ranking, Table *table) {
    const Measure *measure = subject_measure(subject);
    Sums after = ranking->functions.columns[subject->metric];
    Sums before = ranking->functions.columns[base_column(subject->metric)];
    table_add_change_columns(table, "Before", "After");
    table_add_column(table, "In total");
    table_add_column(table, "%");
    for (size_t row = 0; row < ranking->shown; row++) {
        FrameId frame = ranking->rows.items[row];
        table_add_change(table, measure, before.own[frame], after.own[frame]);
        table_add_difference(table, measure, before.total[frame], after.total[frame]);
    }
    if (!ranking->omitted)
        return;
    table_add_change(table, measure, ranking->omitted_own[base_column(subject->metric)],
                     ranking->omitted_own[subject->metric]);
    table_add_blank(table);
    table_add_blank(table);
}

Ranking ranking_tabulate(const Report *report, size_t usual, Table *table) {
    const Subject *subject = report->subject;
    Ranking ranking = rank(subject);
    cut(&ranking, report_rows(report, usual, count_notable(&ranking, subject->metric)));
    if (subject->profile->is_comparison)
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
