/* One profile's part of a batch's index page. Any thread may make one. */
#pragma once

#include "base/writer.h"
#include "view/verdict.h"

/* In the order of the page's sections. */
typedef enum { ENTRY_FAILED, ENTRY_OVER_BUDGET, ENTRY_VANISHED, ENTRY_DRAWN } EntryKind;

typedef struct {
    EntryKind kind;
    Writer markup;
    Writer budgets; /* a line for each that it was held to */
    bool is_compared, lacks_base;
    double growth;     /* the later total over the earlier */
    Quantity quantity; /* sizes are ranked only against their like */
    double size;
} IndexEntry;

typedef struct {
    const Subject *subject;
    const Verdicts *verdicts;
    const char *path;         /* of the input */
    const char *base_path;    /* NULL unless it was compared with another file */
    const char *missing_base; /* NULL unless it would have been compared with this */
    const char *file_name;    /* of the output, which lies beside the page */
    Slice preview;
} Card;

IndexEntry index_entry_of_card(const Card *card);

/* For a profile that has no output. */
IndexEntry index_entry_of_absence(EntryKind kind, const char *path, Slice reason);

void index_entry_free(IndexEntry *entry);
