#include "io/csv.h"

#include "base/escape.h"

static bool starts_a_formula(Slice text) {
    while (text.size && (unsigned char)text.data[0] <= ' ')
        text = slice_drop(text, 1);
    return text.size && strchr("=+-@", text.data[0]);
}

void csv_write_text(Writer *out, Slice text) {
    static const Escapes quotes = {{['"'] = "\"\""}};
    write_text(out, starts_a_formula(text) ? "\"'" : "\"");
    write_escaped(out, text, &quotes);
    write_byte(out, '"');
}
