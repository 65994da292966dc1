/* The function names that a user's file mentions, numbered in order of first sight. As in
 * flamegraph.pl, a name is written with its annotation, as `main_[j]`; here that is optional. */
#pragma once

#include "base/intern.h"
#include "view/names.h"

/* A key is a name and its annotation. */
typedef Interner NameTable;

uint32_t name_table_add(NameTable *table, Slice written);

/* By the shown name or else the qualified one. INTERN_ABSENT if neither is there. */
uint32_t name_table_find(const NameTable *table, const Name *name);
