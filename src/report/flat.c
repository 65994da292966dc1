/* Functions by own cost, or by its change. */
#include "report/page.h"
#include "report/ranking.h"

enum { USUAL_ROWS = 30 };

void report_flat(const Report *report, Writer *out) {
    Page page = page_open(report,
                          report->subject->base
                              ? "Functions by the change in their own cost. Totals include callees."
                              : "Functions by own cost. Totals include callees.",
                          out);
    Ranking ranking = ranking_tabulate(report, USUAL_ROWS, &page.table);
    page_write_titles(&page, "Function");
    for (size_t row = 0; row < ranking.shown; row++) {
        page_write_figures(&page);
        page_write_name(&page, ranking.rows.items[row], INK_PLAIN);
        write_byte(out, '\n');
    }
    if (ranking.omitted) {
        page_write_figures(&page);
        page_write_remark(&page, slice_of(describe_rest(ranking.omitted, "function").text),
                          INK_FAINT);
    }
    ranking_free(&ranking);
    page_close(&page);
}
