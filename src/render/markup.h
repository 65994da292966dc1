/* Small pieces of SVG that every part of the picture uses. */
#pragma once

#include "base/escape.h"
#include "layout/label.h"
#include "render/color.h"

/* Writes ` name="12.34"`, to a hundredth of a pixel. Lengths are never negative. */
static inline void write_length(Writer *out, const char *name, double pixels) {
    write_byte(out, ' ');
    write_text(out, name);
    write_text(out, "=\"");
    write_numeral(out, number_plain((uint64_t)(pixels * 200 + 1) / 2, 2));
    write_byte(out, '"');
}

static inline void write_color_attribute(Writer *out, const char *name, Color color) {
    write_byte(out, ' ');
    write_text(out, name);
    write_text(out, "=\"");
    write_color(out, color);
    write_byte(out, '"');
}

static inline void write_label_text(Writer *out, Label label) {
    write_xml(out, label.stem);
    write_text(out, label.is_cut ? "…" : "");
    write_xml(out, label.tail);
}

/* Writes the opening tag of a text element. `classes` may be NULL. */
static inline void write_text_tag(Writer *out, const char *classes, double x, double y) {
    write_text(out, "<text");
    if (classes) {
        write_text(out, " class=\"");
        write_text(out, classes);
        write_byte(out, '"');
    }
    write_length(out, "x", x);
    write_length(out, "y", y);
    write_byte(out, '>');
}
