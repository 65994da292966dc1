#include "base/utf8.h"

static size_t sequence_size(unsigned char lead) {
    if (lead < 0xC2 || lead > 0xF4)
        return 0;
    return 2U + (lead >= 0xE0) + (lead >= 0xF0);
}

static bool is_encodable(uint32_t character, size_t size) {
    static const uint32_t smallest[] = {0, 0, 0x80, 0x800, 0x10000};
    bool is_surrogate = character >= 0xD800 && character <= 0xDFFF;
    return character >= smallest[size] && character <= 0x10FFFF && !is_surrogate;
}

uint32_t utf8_shift(Slice *text) {
    Slice rest = *text;
    unsigned char lead = (unsigned char)rest.data[0];
    *text = slice_drop(rest, 1);
    if (lead < 0x80)
        return lead;
    size_t size = sequence_size(lead);
    if (size == 0 || size > rest.size)
        return UTF8_REPLACEMENT;
    uint32_t character = lead & (0x7FU >> size);
    for (size_t i = 1; i < size; i++) {
        if (!utf8_is_continuation(rest.data[i]))
            return UTF8_REPLACEMENT;
        character = character << 6 | ((unsigned char)rest.data[i] & 0x3FU);
    }
    if (!is_encodable(character, size))
        return UTF8_REPLACEMENT;
    *text = slice_drop(rest, size);
    return character;
}

size_t utf8_encode(uint32_t character, char bytes[4]) {
    static const unsigned char leads[] = {0, 0, 0xC0, 0xE0, 0xF0};
    size_t size = 1U + (character >= 0x80) + (character >= 0x800) + (character >= 0x10000);
    for (size_t i = size - 1; i > 0; i--, character >>= 6)
        bytes[i] = (char)(0x80 | (character & 0x3F));
    bytes[0] = (char)(leads[size] | character);
    return size;
}

/* The viewer uses the same rule, so that both cut a label at the same place. */
static size_t character_cells(uint32_t character) {
    bool is_narrow = character < 0x1100 || (character >= 0x1E00 && character <= 0x2DFF) ||
                     character == UTF8_REPLACEMENT;
    return is_narrow ? 1 : 2;
}

size_t utf8_cells(Slice text) {
    size_t cells = 0;
    while (text.size)
        cells += character_cells(utf8_shift(&text));
    return cells;
}

Slice utf8_take_cells(Slice text, size_t cells) {
    size_t used = 0;
    for (Slice rest = text; rest.size;) {
        size_t offset = text.size - rest.size;
        used += character_cells(utf8_shift(&rest));
        if (used > cells)
            return slice_take(text, offset);
    }
    return text;
}

Slice utf8_shift_wrapped_line(Slice *text, size_t cells) {
    Slice line = utf8_take_cells(*text, cells);
    size_t space = slice_find_last(line, ' ');
    if (line.size < text->size && text->data[line.size] != ' ' && space > 0)
        line.size = space;
    *text = slice_trim_start(slice_drop(*text, line.size));
    return line;
}
