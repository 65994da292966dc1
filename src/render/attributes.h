/* --nameattr: the user's own titles, links, classes and ids for functions. */
#pragma once

#include "render/name_table.h"

typedef enum {
    ATTRIBUTE_TITLE,
    ATTRIBUTE_HREF,
    ATTRIBUTE_TARGET,
    ATTRIBUTE_CLASS,
    ATTRIBUTE_ID,
    ATTRIBUTE_COUNT
} Attribute;

/* As the file, the SVG and the viewer all spell them. */
extern const char *const attribute_keys[ATTRIBUTE_COUNT];

typedef struct {
    Slice values[ATTRIBUTE_COUNT]; /* empty where none is given */
} Attributes;

/* All zeros is an empty table. */
typedef struct {
    NameTable names;
    ARRAY(Attributes) of_name;
    Arena storage;
} AttributeTable;

/* NULL if the function has none. */
static inline const Attributes *attributes_find(const AttributeTable *table, const Name *name) {
    uint32_t id = table->of_name.count ? name_table_find(&table->names, name) : INTERN_ABSENT;
    return id == INTERN_ABSENT ? NULL : &table->of_name.items[id];
}

void attributes_free(AttributeTable *table);
