#include "read/activity/labels.h"

enum { PAGE_THREADS = 64 };

typedef struct LabelPage {
    uint32_t number;
    uint16_t labels[PAGE_THREADS];
} LabelPage;

static LabelPage *find_page(const Labels *labels, uint32_t number) {
    HashProbe probe = hash_probe(&labels->index, hash_pair(0, number));
    for (uint32_t id; hash_probe_next(&probe, &id);)
        if (labels->pages.items[id].number == number)
            return &labels->pages.items[id];
    return NULL;
}

void labels_add(Labels *labels, uint32_t thread, uint16_t label) {
    uint32_t number = thread / PAGE_THREADS;
    LabelPage *page = find_page(labels, number);
    if (!page) {
        hash_index_add(&labels->index, hash_pair(0, number), (uint32_t)labels->pages.count);
        ARRAY_PUSH(labels->pages, (LabelPage){number});
        page = &ARRAY_LAST(labels->pages);
        for (size_t i = 0; i < PAGE_THREADS; i++)
            page->labels[i] = LABEL_NONE;
    }
    if (page->labels[thread % PAGE_THREADS] == LABEL_NONE)
        page->labels[thread % PAGE_THREADS] = label;
}

uint16_t labels_find(const Labels *labels, uint32_t thread) {
    const LabelPage *page = find_page(labels, thread / PAGE_THREADS);
    return page ? page->labels[thread % PAGE_THREADS] : LABEL_NONE;
}

void labels_free(Labels *labels) {
    free(labels->pages.items);
    hash_index_free(&labels->index);
}
