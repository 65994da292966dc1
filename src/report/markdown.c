/* A summary for a pull request or a CI job's page, in GitHub's flavour of Markdown. */
#include "report/page.h"
#include "report/ranking.h"
#include "view/totals.h"

enum { USUAL_ROWS = 15 };

/* A pipe is an entity because renderers disagree on a backslash before one. */
static const Escapes markdown = {{['\\'] = "\\\\",
                                  ['`'] = "\\`",
                                  ['*'] = "\\*",
                                  ['_'] = "\\_",
                                  ['['] = "\\[",
                                  [']'] = "\\]",
                                  ['#'] = "\\#",
                                  ['~'] = "\\~",
                                  ['$'] = "\\$",
                                  ['|'] = "&#124;",
                                  ['<'] = "&lt;",
                                  ['>'] = "&gt;",
                                  ['&'] = "&amp;"}};

/* As code, a name cannot become a link or mention a user. */
static void write_code(Writer *out, Slice text) {
    if (slice_contains(text, "`") || slice_contains(text, "|") || !text.size) {
        write_text(out, "<code>");
        write_escaped(out, text, &markdown);
        write_text(out, "</code>");
        return;
    }
    write_byte(out, '`');
    write_printable(out, text);
    write_byte(out, '`');
}

static void write_metric(Writer *out, const Subject *subject, const char *emphasis) {
    write_format(out, "- %s", emphasis);
    totals_write(out, subject, &markdown);
    write_format(out, "%s\n", emphasis);
}

static void write_heading(Writer *out, const Subject *subject) {
    const Profile *profile = subject->profile;
    write_text(out, subject->base ? "### Changes in " : "### Profile of ");
    write_code(out, profile->program);
    write_text(out, "\n\n");
    write_metric(out, subject, "**");
    for (size_t i = 0; i < profile->metrics.count; i++) {
        Subject other = subject_in_metric(subject, profile->metrics.items[i]->id);
        if (other.column != subject->column && subject_has_cost(&other))
            write_metric(out, &other, "");
    }
    for (size_t i = 0; i < profile->notices.count; i++) {
        if (!subject_shows_notice(subject, &profile->notices.items[i]))
            continue;
        write_text(out, "\n> ");
        write_escaped(out, profile->notices.items[i].text, &markdown);
        write_byte(out, '\n');
    }
    write_byte(out, '\n');
    write_escaped(out, slice_of(subject_metric(subject)->title), &markdown);
    write_format(out, " by function, with the largest %s first:\n\n",
                 subject->base ? "change in own cost" : "own cost");
}

static void write_titles(Writer *out, const Table *table) {
    write_text(out, "| Function |");
    for (size_t column = 0; column < table->column_count; column++)
        write_format(out, " %s |", table->titles[column]);
    write_text(out, "\n|:--|");
    for (size_t column = 0; column < table->column_count; column++)
        write_text(out, "--:|");
    write_byte(out, '\n');
}

/* A no-break space keeps a figure and its unit on one line. */
static void write_figures(Writer *out, Table *table) {
    static const Escapes unbroken = {{[' '] = "\u00A0"}};
    for (size_t column = 0; column < table->column_count; column++) {
        Cell cell;
        write_text(out, " | ");
        write_escaped(out, table_take(table, &cell), &unbroken);
    }
    write_text(out, " |\n");
}

void report_markdown(const Report *report, Writer *out) {
    Table table = {0};
    Ranking ranking = ranking_tabulate(report, USUAL_ROWS, &table);
    Captions captions = captions_new(report->subject);
    write_heading(out, report->subject);
    write_titles(out, &table);
    for (size_t row = 0; row < ranking.shown; row++) {
        write_text(out, "| ");
        write_code(out, captions.items[ranking.rows.items[row]]);
        write_figures(out, &table);
    }
    if (ranking.omitted) {
        write_format(out, "| %s", describe_rest(ranking.omitted, "function").text);
        write_figures(out, &table);
    }
    /* What is appended to the same page must not become a row. */
    write_byte(out, '\n');
    captions_free(&captions);
    ranking_free(&ranking);
    table_free(&table);
}
