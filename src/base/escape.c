#include "base/escape.h"

#include "base/utf8.h"

#include <ctype.h>

static bool is_printable_ascii(unsigned char byte) {
    return byte >= ' ' && byte <= '~';
}

static bool is_forbidden(uint32_t character) {
    bool is_control = character < 0xA0;
    return is_control || (character >= UTF8_REPLACEMENT && character <= 0xFFFF);
}

/* Writes the first character of `*text`, which cannot simply be copied, and removes it. */
static void write_special(Writer *writer, Slice *text, const Escapes *escapes) {
    const char *start = text->data;
    uint32_t character = utf8_shift(text);
    if (character < 0x80 && is_printable_ascii((unsigned char)character))
        write_text(writer, escapes->ascii[character]);
    else if (character == '\n' || character == '\r' || character == '\t')
        write_byte(writer, ' ');
    else if (is_forbidden(character))
        write_text(writer, "\xEF\xBF\xBD");
    else
        write_slice(writer, slice_between(start, text->data));
}

void write_escaped(Writer *writer, Slice text, const Escapes *escapes) {
    while (text.size) {
        size_t plain = 0;
        for (; plain < text.size; plain++) {
            unsigned char byte = (unsigned char)text.data[plain];
            if (!is_printable_ascii(byte) || escapes->ascii[byte])
                break;
        }
        write_slice(writer, slice_take(text, plain));
        text = slice_drop(text, plain);
        if (text.size)
            write_special(writer, &text, escapes);
    }
}

const Escapes no_escapes = {{NULL}};

void write_printable(Writer *writer, Slice text) {
    write_escaped(writer, text, &no_escapes);
}

void write_xml(Writer *writer, Slice text) {
    static const Escapes xml = {
        {['<'] = "&lt;", ['>'] = "&gt;", ['&'] = "&amp;", ['"'] = "&quot;"}};
    write_escaped(writer, text, &xml);
}

void write_json_string(Writer *writer, Slice text) {
    static const Escapes json = {
        {['"'] = "\\\"", ['\\'] = "\\\\", ['<'] = "\\u003c", ['>'] = "\\u003e", ['&'] = "\\u0026"}};
    write_byte(writer, '"');
    write_escaped(writer, text, &json);
    write_byte(writer, '"');
}

void write_percent_encoded(Writer *writer, Slice text, const char *kept) {
    for (size_t i = 0; i < text.size; i++) {
        unsigned char byte = (unsigned char)text.data[i];
        if (is_printable_ascii(byte) &&
            (isalnum(byte) || strchr("-._~", byte) || strchr(kept, byte)))
            write_byte(writer, (char)byte);
        else
            write_format(writer, "%%%02X", byte);
    }
}
