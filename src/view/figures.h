/* Costs as text. A figure that is taken from an estimate has a `~` before it. */
#pragma once

#include "base/number.h"
#include "view/subject.h"

/* What a stored count is multiplied by when it is shown. */
double figure_scale(const Metric *metric);

typedef Numeral FigureFormat(const Metric *metric, uint64_t count);

/* These three never have the mark. */
Numeral figure_plain(const Metric *metric, uint64_t count);   /* 1234 */
Numeral figure_grouped(const Metric *metric, uint64_t count); /* 1,234 */
Numeral figure_human(const Metric *metric, uint64_t count);   /* 1.23 s, 4.50 MB, or as grouped */

Numeral figure_mark(bool is_estimate, Numeral figure);

/* A cost from the column, for people: "~4.50 MB". */
static inline Numeral figure_of_cost(const Column *column, uint64_t count) {
    return figure_mark(column->is_estimate, figure_human(column->metric, count));
}

static inline uint64_t figure_distance(uint64_t before, uint64_t after) {
    return after > before ? after - before : before - after;
}

/* The difference with its sign, and no mark: "+30", "-1.20 MB", "0". */
Numeral figure_difference(const Metric *metric, FigureFormat *format, uint64_t before,
                          uint64_t after);

/* The difference between two costs of a comparison, for people: "~+1.20 MB". */
static inline Numeral figure_of_change(const Subject *subject, uint64_t before, uint64_t after) {
    return figure_mark(subject_is_estimate(subject),
                       figure_difference(subject_metric(subject), figure_human, before, after));
}

/* The difference relative to `before`: "+50.0%", "×22", "new" or "gone". */
Numeral figure_relative_change(uint64_t before, uint64_t after);
