#include "report/markdown_text.h"

#include "source/link.h"

/* A pipe is an entity because renderers disagree on a backslash before one. */
const Escapes markdown_escapes = {{['\\'] = "\\\\",
                                   ['`'] = "\\`",
                                   ['*'] = "\\*",
                                   ['_'] = "\\_",
                                   ['['] = "\\[",
                                   [']'] = "\\]",
                                   ['#'] = "\\#",
                                   ['~'] = "\\~",
                                   ['$'] = "\\$",
                                   ['|'] = "&#124;",
                                   ['<'] = "&lt;",
                                   ['>'] = "&gt;",
                                   ['&'] = "&amp;"}};

void markdown_write_code(Writer *out, Slice text) {
    if (slice_contains(text, "`") || slice_contains(text, "|") || !text.size) {
        write_text(out, "<code>");
        write_escaped(out, text, &markdown_escapes);
        write_text(out, "</code>");
        return;
    }
    write_byte(out, '`');
    write_printable(out, text);
    write_byte(out, '`');
}

void markdown_write_function(Writer *out, const Subject *subject, FrameId frame, Slice caption) {
    bool has_link = link_exists(subject, frame);
    write_text(out, has_link ? "[" : "");
    markdown_write_code(out, caption);
    if (has_link) {
        write_text(out, "](");
        link_write(out, subject, frame);
        write_byte(out, ')');
    }
}

void markdown_write_figure(Writer *out, Slice figure) {
    static const Escapes unbroken = {{[' '] = "\u00A0"}};
    write_text(out, " | ");
    write_escaped(out, figure, &unbroken);
}

void markdown_write_renames(Writer *out, const Renames *renames, const Slice *captions) {
    enum { MOST_NAMED = 3 };
    for (size_t i = 0; i < renames->count && i < MOST_NAMED; i++) {
        write_text(out, i ? ", " : "");
        markdown_write_code(out, captions[renames->items[i].before]);
        write_text(out, i ? " to " : " was renamed to ");
        markdown_write_code(out, captions[renames->items[i].after]);
    }
    if (renames->count > MOST_NAMED)
        write_format(out, ", and %zu more", renames->count - MOST_NAMED);
}
