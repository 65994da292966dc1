/* Each thread's first label, which may come after the thread has run and holds from its birth.
 * Threads are numbered in sequence, so this takes little more than two bytes for each. */
#pragma once

#include "base/hash.h"
#include "base/memory.h"

enum { LABEL_NONE = UINT16_MAX };

/* All zeros is an empty table. */
typedef struct {
    ARRAY(struct LabelPage) pages;
    HashIndex index;
} Labels;

/* Does nothing if the thread has one. */
void labels_add(Labels *labels, uint32_t thread, uint16_t label);
uint16_t labels_find(const Labels *labels, uint32_t thread);
void labels_free(Labels *labels);
