#include "render/attributes.h"

const char *const attribute_keys[ATTRIBUTE_COUNT] = {"title", "href", "target", "class", "id"};

void attributes_free(AttributeTable *table) {
    interner_free(&table->names);
    free(table->of_name.items);
    arena_free(&table->storage);
    *table = (AttributeTable){0};
}
