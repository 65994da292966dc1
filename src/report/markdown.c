/* A summary for a pull request or a CI job's page, in GitHub's flavour of Markdown. */
#include "report/markdown_text.h"
#include "report/page.h"
#include "report/ranking.h"
#include "report/run_table.h"
#include "view/noise.h"
#include "view/totals.h"

enum { USUAL_ROWS = 15 };

static void write_metric(Writer *out, const Subject *subject, const char *emphasis) {
    static const char *const caveats[] = {
        [NOISE_NONE] = "",
        [NOISE_SAMPLING] = ". That is within sampling noise.",
        [NOISE_MACHINE] = (". That is likely noise from the machine: the program did the same "
                           "work, and no one function made most of the change.")};
    write_format(out, "- %s", emphasis);
    totals_write(out, subject, &markdown_escapes);
    write_format(out, "%s%s\n", emphasis, caveats[subject->base ? noise_of(subject) : NOISE_NONE]);
}

static void write_notices(Writer *out, const Subject *subject) {
    const Profile *profile = subject->profile;
    for (size_t i = 0; i < profile->notices.count; i++) {
        if (!subject_shows_notice(subject, &profile->notices.items[i]))
            continue;
        write_text(out, "\n> ");
        write_escaped(out, profile->notices.items[i].text, &markdown_escapes);
        write_byte(out, '\n');
    }
}

static void write_totals(Writer *out, const Subject *subject) {
    const Profile *profile = subject->profile;
    write_byte(out, '\n');
    write_metric(out, subject, "**");
    for (size_t i = 0; i < profile->metrics.count; i++) {
        Subject other = subject_in_metric(subject, profile->metrics.items[i]->id);
        if (other.column != subject->column && subject_has_cost(&other))
            write_metric(out, &other, "");
    }
}

static void write_title(Writer *out, const char *words, Slice name) {
    write_text(out, words);
    markdown_write_code(out, name);
    write_byte(out, '\n');
}

static void write_heading(Writer *out, const Subject *subject, const Captions *captions) {
    const Profile *profile = subject->profile;
    if (profile->history.count) {
        write_title(out, "### Trend of ", profile->program);
        write_notices(out, subject);
        run_table_write(out, subject, captions);
        write_title(out, subject->base ? "\n#### From the first run to " : "\n#### Run ",
                    profile->runs.items[subject->column->run]);
        write_totals(out, subject);
    } else {
        write_title(out, subject->base ? "### Changes in " : "### Profile of ", profile->program);
        write_totals(out, subject);
        write_notices(out, subject);
    }
}

static void write_renames(Writer *out, const Subject *subject, const Captions *captions) {
    Renames renames = subject->base ? renames_find(subject) : (Renames){0};
    if (renames.count) {
        write_byte(out, '\n');
        markdown_write_renames(out, &renames, captions->items);
        write_text(out, ", with the same callers and cost.\n");
    }
    free(renames.items);
}

static void write_titles(Writer *out, const Subject *subject, const Table *table) {
    write_byte(out, '\n');
    write_escaped(out, slice_of(subject_metric(subject)->title), &markdown_escapes);
    write_format(out, " by function, with the largest %s first:\n\n",
                 subject->base ? "change in own cost" : "own cost");
    write_text(out, "| Function |");
    for (size_t column = 0; column < table->column_count; column++)
        write_format(out, " %s |", table->titles[column]);
    write_text(out, "\n|:--|");
    for (size_t column = 0; column < table->column_count; column++)
        write_text(out, "--:|");
    write_byte(out, '\n');
}

static void write_figures(Writer *out, Table *table) {
    for (size_t column = 0; column < table->column_count; column++) {
        Cell cell;
        markdown_write_figure(out, table_take(table, &cell));
    }
    write_text(out, " |\n");
}

void report_markdown(const Report *report, Writer *out) {
    Table table = {0};
    Ranking ranking = ranking_tabulate(report, USUAL_ROWS, &table);
    Captions captions = captions_new(report->subject);
    write_heading(out, report->subject, &captions);
    write_renames(out, report->subject, &captions);
    write_titles(out, report->subject, &table);
    for (size_t row = 0; row < ranking.shown; row++) {
        write_text(out, "| ");
        FrameId frame = ranking.rows.items[row];
        markdown_write_function(out, report->subject, frame, captions.items[frame]);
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
