#include "render/index_page.h"

#include "base/escape.h"
#include "layout/label.h"
#include "render/assets.h"
#include "render/template.h"
#include "view/figures.h"
#include "view/functions.h"
#include "view/totals.h"

/* What a card has room for, and what its tooltips may take. */
enum { NAME_CELLS = 24, LONG_NAME_CELLS = 120 };

#define WRITE_PART(out, part, ...)                                                                 \
    template_write(asset_index_html, (part), (const Field[]){__VA_ARGS__, {NULL}}, (out))

/* A label, a value and, at the right, a figure. */
typedef struct {
    const char *label;
    Slice value;
    Numeral figure;
    uint64_t before, after; /* equal unless the figure is a change */
    Slice tooltip;
} Fact;

static void write_fact(const Fact *fact, Writer *out) {
    const char *trend = fact->after > fact->before ? "grew" : "shrank";
    WRITE_PART(out, "fact", {"label", slice_of(fact->label)}, {"value", fact->value},
               {"tooltip", fact->tooltip}, {"figure", numeral_slice(&fact->figure)},
               {"trend", slice_of(fact->after == fact->before ? "" : trend)});
}

static void write_total(const Subject *subject, Writer *out) {
    Fact fact = {subject_metric(subject)->title};
    if (subject->base) {
        fact.before = subject_base_total(subject);
        fact.after = subject_total(subject);
        fact.figure = figure_relative_change(fact.before, fact.after);
    }
    Writer value = {0};
    totals_write_amounts(&value, subject, &no_escapes);
    if (totals_caveat(subject))
        write_format(&value, ", %s", totals_caveat(subject));
    fact.value = fact.tooltip = writer_contents(&value);
    write_fact(&fact, out);
    writer_free(&value);
}

/* The metric that is drawn comes first. */
static void write_totals(const Subject *subject, Writer *out) {
    write_total(subject, out);
    static const char *const ids[] = {METRIC_TIME, METRIC_ALLOC};
    for (size_t i = 0; i < COUNT_OF(ids); i++) {
        Subject other = subject_in_metric(subject, ids[i]);
        bool has_base = !subject->base || subject_base_total(&other);
        if (other.column && other.column != subject->column && subject_total(&other) && has_base)
            write_total(&other, out);
    }
}

static Slice abridge(Slice name, size_t cells, Arena *storage) {
    Label label = label_fit(name, cells);
    return arena_format(storage, "%.*s%s%.*s", SLICE_ARGS(label.stem), label.is_cut ? "…" : "",
                        SLICE_ARGS(label.tail));
}

static Fact describe_function(const Subject *subject, const Functions *functions, FrameId frame,
                              Arena *storage) {
    Slice name = subject->names->items[frame].shown;
    uint64_t own = functions->cost.own[frame];
    Fact fact = {"Top function", abridge(name, NAME_CELLS, storage),
                 .tooltip = abridge(name, LONG_NAME_CELLS, storage)};
    if (!subject->base) {
        fact.figure = figure_mark(subject->column->is_estimate,
                                  number_percent(own, subject_total(subject), 1));
        return fact;
    }
    fact.label = "Top change";
    fact.before = functions->base_cost.own[frame];
    fact.after = own;
    fact.figure = figure_of_change(subject, fact.before, own);
    return own == fact.before ? (Fact){fact.label, SLICE("none")} : fact;
}

/* The function with the largest own cost, or whose own cost changed most. */
static void write_top_function(const Subject *subject, Arena *storage, Writer *out) {
    const Profile *profile = subject->profile;
    Functions functions = functions_sum(subject);
    FrameList ranked =
        functions_rank(&functions, subject, subject->base ? RANK_BY_CHANGE : RANK_BY_OWN);
    size_t top = 0;
    while (top < ranked.count && profile->frames.items[ranked.items[top]].kind == FRAME_SYNTHETIC)
        top++;
    if (top < ranked.count) {
        Fact fact = describe_function(subject, &functions, ranked.items[top], storage);
        write_fact(&fact, out);
    }
    free(ranked.items);
    functions_free(&functions);
}

/* "app · in profiles/ · against old/app.prof", leaving out what the file's name already says. */
static void write_provenance(const Card *card, Slice name, Arena *storage, Writer *out) {
    Slice program = card->subject->profile->program;
    Slice folder = slice_take(slice_of(card->path), strlen(card->path) - name.size);
    if (!slice_equals(program, name))
        write_slice(out, abridge(program, LONG_NAME_CELLS, storage));
    if (folder.size)
        write_format(out, "%sin %.*s", out->size ? " · " : "", SLICE_ARGS(folder));
    if (card->base_path)
        write_format(out, "%sagainst %s", out->size ? " · " : "", card->base_path);
}

void index_write_card(const Card *card, Writer *out) {
    const Profile *profile = card->subject->profile;
    Arena storage = {0};
    Writer link = {0};
    Writer provenance = {0};
    Writer facts = {0};
    Writer notes = {0};
    write_percent_encoded(&link, slice_of(card->file_name), "");
    write_totals(card->subject, &facts);
    write_top_function(card->subject, &storage, &facts);
    for (size_t i = 0; i < profile->notices.count; i++)
        if (subject_shows_notice(card->subject, &profile->notices.items[i]))
            WRITE_PART(&notes, "note", {"text", profile->notices.items[i].text});
    if (card->is_over_budget)
        WRITE_PART(&notes, "over budget", {NULL});
    Slice name = slice_basename(slice_of(card->path));
    write_provenance(card, name, &storage, &provenance);
    WRITE_PART(out, "card", {"link", writer_contents(&link)}, {"name", name},
               {"preview", card->preview, true}, {"provenance", writer_contents(&provenance)},
               {"facts", writer_contents(&facts), true}, {"notes", writer_contents(&notes), true});
    writer_free(&provenance);
    writer_free(&link);
    writer_free(&facts);
    writer_free(&notes);
    arena_free(&storage);
}

void index_write_failure(const char *path, Slice error, Writer *out) {
    /* The heading already names the file. */
    Slice rest = slice_drop(error, strlen(path));
    if (slice_starts_with(error, path) && slice_starts_with(rest, ": "))
        error = slice_drop(rest, strlen(": "));
    WRITE_PART(out, "failure", {"path", slice_of(path)}, {"reason", error});
}

void index_write_page(const IndexPage *page, Writer *out) {
    Writer summary = {0};
    write_format(&summary, "%s profile%s", number_grouped(page->card_count, 0).text,
                 page->card_count == 1 ? "" : "s");
    if (page->over_budget_count)
        write_format(&summary, " · %s over budget",
                     number_grouped(page->over_budget_count, 0).text);
    if (page->failure_count)
        write_format(&summary, " · %s failed", number_grouped(page->failure_count, 0).text);
    WRITE_PART(out, "page", {"title", slice_of(page->title ? page->title : "Profiles")},
               {"style", slice_of(asset_index_css), true}, {"summary", writer_contents(&summary)},
               {"failures", writer_contents(&page->failures), true},
               {"cards", writer_contents(&page->cards), true});
    writer_free(&summary);
}
