#include "source/text.h"

#include "base/utf8.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

enum { TAB_STOP = 8 };

void text_set(Text *text, Slice bytes) {
    if (slice_starts_with(bytes, BYTE_ORDER_MARK))
        bytes = slice_drop(bytes, strlen(BYTE_ORDER_MARK));
    text->bytes = bytes;
    text->starts.count = 0;
    for (size_t start = 0; start < bytes.size;) {
        ARRAY_PUSH(text->starts, (uint32_t)start);
        const char *end = memchr(bytes.data + start, '\n', bytes.size - start);
        start = end ? (size_t)(end - bytes.data) + 1 : bytes.size;
    }
}

void text_free(Text *text) {
    free(text->starts.items);
    *text = (Text){0};
}

Slice text_line(const Text *text, uint32_t number) {
    if (!number || number > text->starts.count)
        return SLICE("");
    size_t end = number < text->starts.count ? text->starts.items[number] : text->bytes.size;
    Slice line = slice_drop(slice_take(text->bytes, end), text->starts.items[number - 1]);
    line.size -= slice_ends_with(line, "\n");
    line.size -= slice_ends_with(line, "\r");
    return slice_take(line, LONGEST_LINE);
}

static Slice leading_module(Slice text) {
    size_t size = 0;
    while (size < text.size && (is_name_byte(text.data[size]) || text.data[size] == '.' ||
                                (unsigned char)text.data[size] >= 0x80))
        size++;
    return slice_take(text, size);
}

/* Prose in a comment may start with the word too, so the name must end the line or be followed by
 * exports, a pragma or `where`. */
static bool may_follow_module(Slice rest) {
    return line_is_idle(rest) || rest.data[0] == '(' || slice_starts_with(rest, "where");
}

Slice text_declared_module(const Text *text) {
    size_t open_comments = 0;
    for (uint32_t number = 1; number <= text_line_count(text); number++) {
        Slice line = text_line(text, number);
        if (!open_comments && slice_starts_with(line, "import "))
            break;
        if (!open_comments && slice_is(leading_name(line), "module")) {
            Slice rest = slice_trim(slice_drop(line, strlen("module")));
            rest = rest.size ? rest : slice_trim(text_line(text, number + 1));
            Slice name = leading_module(rest);
            if (may_follow_module(slice_trim(slice_drop(rest, name.size))))
                return name;
        }
        open_comments += slice_starts_with(line, "{-");
        open_comments -= open_comments && slice_contains(line, "-}");
    }
    return SLICE("");
}

Slice line_from_column(Slice line, uint32_t column) {
    size_t offset = 0;
    for (uint32_t at = 1; at < column && offset < line.size;) {
        at += line.data[offset++] == '\t' ? TAB_STOP - (at - 1) % TAB_STOP : 1;
        while (offset < line.size && utf8_is_continuation(line.data[offset]))
            offset++;
    }
    return slice_drop(line, offset);
}

/* More symbols after the dashes make an operator, such as -->. */
bool line_is_idle(Slice line) {
    line = slice_trim_start(line);
    if (slice_starts_with(line, "--"))
        return line.size == 2 || !strchr("!#$%&*+./<=>?@\\~:", line.data[2]);
    return !line.size || slice_starts_with(line, "{-");
}

bool has_word(Slice text, Slice word) {
    const char *end = slice_end(text);
    for (const char *at = text.data; word.size && at < end; at += word.size) {
        at += slice_find_slice(slice_between(at, end), word);
        if (at == end)
            break;
        if ((at == text.data || !is_name_byte(at[-1])) &&
            (at + word.size == end || !is_name_byte(at[word.size])))
            return true;
    }
    return false;
}

Slice leading_name(Slice text) {
    size_t size = 0;
    while (size < text.size && is_name_byte(text.data[size]))
        size++;
    return slice_take(text, size);
}

Slice line_untabbed(Slice line, Writer *scratch) {
    line = slice_trim_end(line);
    if (!memchr(line.data, '\t', line.size))
        return line;
    scratch->size = 0;
    while (line.size) {
        Slice part = slice_split(&line, '\t');
        write_slice(scratch, part);
        if (line.size)
            write_repeated(scratch, ' ', TAB_STOP - utf8_cells(part) % TAB_STOP);
    }
    return writer_contents(scratch);
}
