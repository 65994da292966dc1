/* Fills in parts of an HTML asset. A part follows a line `<!-- name -->` and ends at the next
 * comment. In it, `{{field}}` stands for a value. */
#pragma once

#include "base/writer.h"

typedef struct {
    const char *name; /* NULL ends a list */
    Slice value;
    bool is_markup; /* otherwise the value is escaped */
} Field;

void template_write(const char *asset, const char *part, const Field *fields, Writer *out);

#define TEMPLATE_WRITE(asset, out, part, ...)                                                      \
    template_write((asset), (part), (const Field[]){__VA_ARGS__, {NULL}}, (out))
