/* A batch's index.html. Entries are written apart, by any thread, and then joined into the page. */
#pragma once

#include "base/writer.h"
#include "view/subject.h"

typedef struct {
    const Subject *subject;
    const char *path;      /* of the input */
    const char *base_path; /* NULL unless it was compared with another file */
    const char *file_name; /* of the output, which lies beside the page */
    Slice preview;
    bool is_over_budget;
} Card;

void index_write_card(const Card *card, Writer *out);
void index_write_failure(const char *path, Slice error, Writer *out);

typedef struct {
    const char *title; /* may be NULL */
    Writer cards, failures;
    size_t card_count, failure_count, over_budget_count;
} IndexPage;

void index_write_page(const IndexPage *page, Writer *out);
