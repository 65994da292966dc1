#include "render/index_page.h"

#include "base/intern.h"
#include "base/number.h"
#include "render/assets.h"
#include "render/template.h"

#define WRITE_PART(...) TEMPLATE_WRITE(asset_index_html.data, __VA_ARGS__)

/* With more than this, the page opens as a table. */
enum { MOST_CARDS = 24 };

typedef struct {
    const IndexEntry *entry;
    size_t by_name, by_size; /* its places in those orders */
} Row;

typedef ARRAY(Row) Rows;

static int descending(double a, double b) {
    return (a < b) - (a > b);
}

static int compare_names(const Row *a, const Row *b) {
    return (a->by_name > b->by_name) - (a->by_name < b->by_name);
}

static int compare_sizes(const void *first, const void *second) {
    const IndexEntry *a = ((const Row *)first)->entry;
    const IndexEntry *b = ((const Row *)second)->entry;
    int order = a->quantity == b->quantity ? descending(a->size, b->size)
                                           : descending(a->quantity, b->quantity);
    return order ? order : compare_names(first, second);
}

/* Those that were not compared come last. */
static int compare_growths(const void *first, const void *second) {
    const IndexEntry *a = ((const Row *)first)->entry;
    const IndexEntry *b = ((const Row *)second)->entry;
    int order = descending(a->is_compared ? a->growth : -1, b->is_compared ? b->growth : -1);
    return order ? order : compare_names(first, second);
}

/* The entries of one kind, with those that grew most first. */
static Rows rank(EntryKind kind, const IndexEntry *entries, size_t count) {
    Rows rows = {0};
    ARRAY_RESERVE(rows, 1);
    for (size_t i = 0; i < count; i++)
        if (entries[i].kind == kind)
            ARRAY_PUSH(rows, (Row){&entries[i], i});
    qsort(rows.items, rows.count, sizeof(Row), compare_sizes);
    for (size_t i = 0; i < rows.count; i++)
        rows.items[i].by_size = i;
    qsort(rows.items, rows.count, sizeof(Row), compare_growths);
    return rows;
}

static Slice checked_if(bool is_checked) {
    return slice_of(is_checked ? " checked" : "");
}

/* The style sheet does the ranking, by the places that each card carries. */
static void write_controls(const Rows *rows, Writer *out) {
    bool has_changes = rows->items[0].entry->is_compared;
    Writer by_change = {0};
    if (has_changes)
        WRITE_PART(&by_change, "by change", {NULL});
    WRITE_PART(out, "controls", {"by change", writer_contents(&by_change), true},
               {"by name", checked_if(!has_changes)},
               {"as cards", checked_if(rows->count <= MOST_CARDS)},
               {"as table", checked_if(rows->count > MOST_CARDS)});
    writer_free(&by_change);
}

static void write_section(EntryKind kind, const Rows *rows, const char *heading, Writer *out) {
    static const char *const classes[] = {[ENTRY_FAILED] = "problems failures",
                                          [ENTRY_OVER_BUDGET] = "cards over-budget",
                                          [ENTRY_VANISHED] = "problems",
                                          [ENTRY_DRAWN] = "cards ranked"};
    Writer controls = {0};
    Writer items = {0};
    if (kind == ENTRY_DRAWN && rows->count > 1)
        write_controls(rows, &controls);
    for (const Row *row = rows->items; row < rows->items + rows->count; row++) {
        Numeral by_name = number_plain(row->by_name, 0);
        Numeral by_size = number_plain(row->by_size, 0);
        WRITE_PART(&items, "item", {"by name", numeral_slice(&by_name)},
                   {"by size", numeral_slice(&by_size)},
                   {"entry", writer_contents(&row->entry->markup), true});
    }
    WRITE_PART(out, "section", {"heading", slice_of(heading)}, {"class", slice_of(classes[kind])},
               {"controls", writer_contents(&controls), true},
               {"items", writer_contents(&items), true});
    writer_free(&controls);
    writer_free(&items);
}

static void write_count(Writer *out, size_t count, const char *what) {
    if (count)
        write_format(out, " · %s %s", number_grouped(count, 0).text, what);
}

static void write_summary(const IndexEntry *entries, size_t count, Writer *out) {
    size_t of_kind[ENTRY_DRAWN + 1] = {0};
    size_t new_count = 0;
    for (size_t i = 0; i < count; i++) {
        of_kind[entries[i].kind]++;
        new_count += entries[i].lacks_base;
    }
    size_t drawn = of_kind[ENTRY_DRAWN] + of_kind[ENTRY_OVER_BUDGET];
    write_format(out, "%s profile%s", number_grouped(drawn, 0).text, drawn == 1 ? "" : "s");
    write_count(out, of_kind[ENTRY_OVER_BUDGET], "over budget");
    write_count(out, of_kind[ENTRY_FAILED], "failed");
    write_count(out, new_count, "with no base");
    write_count(out, of_kind[ENTRY_VANISHED], "only in the base");
}

/* A budget that names no metric is on whichever each profile shows, so entries can differ. */
static void write_budgets(const IndexEntry *entries, size_t count, Writer *out) {
    Interner seen = {0};
    for (size_t i = 0; i < count; i++)
        for (Slice lines = writer_contents(&entries[i].budgets); lines.size;)
            intern(&seen, slice_split(&lines, '\n'), SLICE(""));
    for (size_t i = 0; i < seen.keys.count; i++)
        write_format(out, "%s%.*s", i ? " · " : "Budget: ", SLICE_ARGS(seen.keys.items[i].first));
    interner_free(&seen);
}

static void write_sections(const IndexEntry *entries, size_t count, Writer *out) {
    static const char *const headings[] = {[ENTRY_FAILED] = "Failed",
                                           [ENTRY_OVER_BUDGET] = "Over budget",
                                           [ENTRY_VANISHED] = "Only in the base",
                                           [ENTRY_DRAWN] = "The rest"};
    for (EntryKind kind = 0; kind <= ENTRY_DRAWN; kind++) {
        Rows rows = rank(kind, entries, count);
        if (rows.count)
            write_section(kind, &rows, kind == ENTRY_DRAWN && !out->size ? "" : headings[kind],
                          out);
        free(rows.items);
    }
}

void index_write_page(const char *title, const IndexEntry *entries, size_t count, Writer *out) {
    Writer summary = {0};
    Writer budgets = {0};
    Writer sections = {0};
    write_summary(entries, count, &summary);
    write_budgets(entries, count, &budgets);
    write_sections(entries, count, &sections);
    WRITE_PART(out, "page", {"title", slice_of(title ? title : "Profiles")},
               {"style", asset_index_css, true}, {"summary", writer_contents(&summary)},
               {"budgets", writer_contents(&budgets)},
               {"sections", writer_contents(&sections), true});
    writer_free(&summary);
    writer_free(&budgets);
    writer_free(&sections);
}
