#include "render/template.h"

#include "base/escape.h"

/* Removes and returns what precedes `mark`, and removes the mark. */
static Slice shift_until(Slice *text, const char *mark) {
    Slice before = slice_take(*text, slice_find(*text, mark));
    *text = slice_drop(*text, before.size + strlen(mark));
    return before;
}

static Slice find_part(Slice asset, const char *name) {
    shift_until(&asset, "\n<!-- ");
    while (asset.size && !slice_is(shift_until(&asset, " -->\n"), name))
        shift_until(&asset, "<!-- ");
    return shift_until(&asset, "<!-- ");
}

void template_write(const char *asset, const char *part, const Field *fields, Writer *out) {
    for (Slice rest = find_part(slice_of(asset), part); rest.size;) {
        write_slice(out, shift_until(&rest, "{{"));
        Slice name = shift_until(&rest, "}}");
        const Field *field = fields;
        while (field->name && !slice_is(name, field->name))
            field++;
        if (field->is_markup)
            write_slice(out, field->value);
        else
            write_xml(out, field->value);
    }
}
