/* A batch's index.html: what needs attention comes first, and the rest can be ranked. */
#pragma once

#include "render/index_card.h"

/* `title` may be NULL. The entries are in the order that the user gave. */
void index_write_page(const char *title, const IndexEntry *entries, size_t count, Writer *out);
