#include "render/index_card.h"

#include "base/escape.h"
#include "layout/label.h"
#include "render/assets.h"
#include "render/template.h"
#include "view/figures.h"
#include "view/functions.h"
#include "view/totals.h"

/* What a card has room for, and what its tooltips may take. */
enum { NAME_CELLS = 24, LONG_NAME_CELLS = 120 };

#define WRITE_PART(...) TEMPLATE_WRITE(asset_index_html.data, __VA_ARGS__)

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
    Slice label = slice_of(fact->label);
    label.size = slice_find(label, " by "); /* a heap's breakdown would crowd the values out */
    WRITE_PART(out, "fact", {"label", label}, {"value", fact->value}, {"tooltip", fact->tooltip},
               {"figure", numeral_slice(&fact->figure)},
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

static Fact name_function(const char *label, const Subject *subject, FrameId frame,
                          Arena *storage) {
    Slice name = subject->names->items[frame].shown;
    return (Fact){label, abridge(name, NAME_CELLS, storage),
                  .tooltip = abridge(name, LONG_NAME_CELLS, storage)};
}

static Fact with_change(Fact fact, const Subject *subject, uint64_t before, uint64_t after) {
    fact.before = before;
    fact.after = after;
    fact.figure = figure_of_change(subject, before, after);
    return after == before ? (Fact){fact.label, SLICE("none")} : fact;
}

static Fact describe_function(const Subject *subject, const Functions *functions, FrameId frame,
                              Arena *storage) {
    uint64_t own = functions->cost.own[frame];
    if (subject->base)
        return with_change(name_function("Top change", subject, frame, storage), subject,
                           functions->base_cost.own[frame], own);
    Fact fact = name_function(subject_metric(subject)->has_bands ? "Largest" : "Top function",
                              subject, frame, storage);
    fact.figure =
        figure_mark(subject->column->is_estimate, number_percent(own, subject_total(subject), 1));
    return fact;
}

static bool does_work(const Frame *frame) {
    return frame->kind != FRAME_SYNTHETIC && !frame_is_idle(frame);
}

/* The function with the largest own cost, or whose own cost changed most. */
static void write_top_function(const Subject *subject, Arena *storage, Writer *out) {
    const Profile *profile = subject->profile;
    Functions functions = functions_sum(subject);
    FrameList ranked =
        functions_rank(&functions, subject, subject->base ? RANK_BY_CHANGE : RANK_BY_OWN);
    size_t top = 0;
    while (top < ranked.count && !does_work(&profile->frames.items[ranked.items[top]]))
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

static double growth_of(const Subject *subject) {
    uint64_t before = subject_base_total(subject);
    return (double)subject_total(subject) / (before ? (double)before : 1);
}

static void write_excess(const Verdict *verdict, Arena *storage, Writer *facts, Writer *notes) {
    const Subject *subject = &verdict->subject;
    WRITE_PART(
        notes, "excess",
        {"text",
         arena_format(
             storage, "%s %s, and the budget is +%.10g%%", subject_metric(subject)->title,
             figure_relative_change(subject_base_total(subject), subject_total(subject)).text,
             verdict->limit)});
    if (verdict->grew_most == FRAME_NONE)
        return;
    Fact fact = with_change(name_function("Grew most", subject, verdict->grew_most, storage),
                            subject, verdict->own_before, verdict->own_after);
    write_fact(&fact, facts);
}

/* An entry that is over budget ranks by the growth that put it there. */
static void apply_verdict(IndexEntry *entry, const Verdict *verdict) {
    write_format(&entry->budgets, "%s may grow by %.10g%%\n",
                 subject_metric(&verdict->subject)->title, verdict->limit);
    entry->is_compared = true;
    if (!verdict->is_over)
        return;
    double growth = growth_of(&verdict->subject);
    if (entry->kind != ENTRY_OVER_BUDGET || growth > entry->growth)
        entry->growth = growth;
    entry->kind = ENTRY_OVER_BUDGET;
}

static IndexEntry measure(const Card *card) {
    const Subject *subject = card->subject;
    const Metric *metric = subject_metric(subject);
    double unit = metric->quantity == QUANTITY_COUNT ? figure_scale(metric) : metric->amount;
    IndexEntry entry = {ENTRY_DRAWN,
                        .is_compared = subject->base,
                        .lacks_base = card->missing_base,
                        .growth = subject->base ? growth_of(subject) : 1,
                        .quantity = metric->quantity,
                        .size = (double)subject_total(subject) * unit};
    for (size_t i = 0; i < card->verdicts->count; i++)
        apply_verdict(&entry, &card->verdicts->items[i]);
    return entry;
}

static void write_notes(const Card *card, Arena *storage, Writer *out) {
    const Profile *profile = card->subject->profile;
    if (card->missing_base)
        WRITE_PART(
            out, "note",
            {"text", arena_format(storage, "Not compared: there is no %s.", card->missing_base)});
    for (size_t i = 0; i < profile->notices.count; i++)
        if (subject_shows_notice(card->subject, &profile->notices.items[i]))
            WRITE_PART(out, profile->notices.items[i].is_finding ? "finding" : "note",
                       {"text", profile->notices.items[i].text});
}

IndexEntry index_entry_of_card(const Card *card) {
    IndexEntry entry = measure(card);
    Arena storage = {0};
    Writer link = {0};
    Writer provenance = {0};
    Writer facts = {0};
    Writer notes = {0};
    write_percent_encoded(&link, slice_of(card->file_name), "");
    write_totals(card->subject, &facts);
    for (size_t i = 0; i < card->verdicts->count; i++)
        if (card->verdicts->items[i].is_over)
            write_excess(&card->verdicts->items[i], &storage, &facts, &notes);
    if (entry.kind != ENTRY_OVER_BUDGET)
        write_top_function(card->subject, &storage, &facts);
    write_notes(card, &storage, &notes);
    Slice name = slice_basename(slice_of(card->path));
    name = name.size ? name : slice_of(card->path); /* a build's folder may end in a slash */
    write_provenance(card, name, &storage, &provenance);
    WRITE_PART(&entry.markup, "card", {"link", writer_contents(&link)}, {"name", name},
               {"preview", card->preview, true}, {"provenance", writer_contents(&provenance)},
               {"facts", writer_contents(&facts), true}, {"notes", writer_contents(&notes), true});
    writer_free(&provenance);
    writer_free(&link);
    writer_free(&facts);
    writer_free(&notes);
    arena_free(&storage);
    return entry;
}

IndexEntry index_entry_of_absence(EntryKind kind, const char *path, Slice reason) {
    /* The heading already names the file. */
    Slice rest = slice_drop(reason, strlen(path));
    if (slice_starts_with(reason, path) && slice_starts_with(rest, ": "))
        reason = slice_drop(rest, strlen(": "));
    IndexEntry entry = {kind};
    WRITE_PART(&entry.markup, "absence", {"path", slice_of(path)}, {"reason", reason});
    return entry;
}

void index_entry_free(IndexEntry *entry) {
    writer_free(&entry->markup);
    writer_free(&entry->budgets);
}
