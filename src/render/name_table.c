#include "render/name_table.h"

uint32_t name_table_add(NameTable *table, Slice written) {
    size_t size = written.size;
    for (Origin origin = 0; origin < ORIGIN_COUNT && size == written.size; origin++)
        if (slice_ends_with(written, origin_annotation(origin)))
            size -= strlen(origin_annotation(origin));
    return intern(table, slice_take(written, size), slice_drop(written, size));
}

uint32_t name_table_find(const NameTable *table, const Name *name) {
    Slice annotation = slice_of(origin_annotation(name->origin));
    const InternKey spellings[] = {{name->shown, annotation},
                                   {name->shown, SLICE("")},
                                   {name->qualified, annotation},
                                   {name->qualified, SLICE("")}};
    uint32_t id = INTERN_ABSENT;
    for (size_t i = 0; i < COUNT_OF(spellings) && id == INTERN_ABSENT; i++)
        id = intern_find(table, spellings[i].first, spellings[i].second);
    return id;
}
