#include "read/prof/json_scan.h"

#include "base/scan.h"
#include "base/utf8.h"

#include <ctype.h>

/* Enough to see what follows a string's closing quote. */
enum { LOOKAHEAD = 256 };

static bool is_space(char byte) {
    return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

char json_peek_after_space(Input *input) {
    do {
        for (; input->next < input->end; input->next++) {
            if (!is_space(*input->next))
                return *input->next;
            input->line += *input->next == '\n';
        }
    } while (input_refill(input));
    return 0;
}

bool json_key(Input *input, Slice *key) {
    if (!json_take(input, '"'))
        return false;
    Slice ahead = input_peek(input, LOOKAHEAD);
    uint64_t quotes = scan_matches(ahead.data, '"');
    if (!quotes)
        return false;
    *key = slice_take(ahead, (size_t)__builtin_ctzll(quotes));
    Slice rest = slice_trim_start(slice_drop(ahead, key->size + 1));
    if (!slice_starts_with(rest, ":") || !slice_is_text(*key))
        return false;
    input_skip(input, ahead.size - rest.size + 1);
    return true;
}

bool json_count(Input *input, uint64_t *count) {
    json_peek(input);
    Slice ahead = input_peek(input, LOOKAHEAD);
    Slice rest = ahead;
    /* At the very end of the input, digits may have been cut off. */
    if (!number_shift(&rest, count) || !rest.size)
        return false;
    input_skip(input, ahead.size - rest.size);
    return true;
}

static Slice skip_space(Slice text) {
    while (text.size && is_space(text.data[0]))
        text = slice_drop(text, 1);
    return text;
}

/* Takes `wanted` and the white space before it, if it is next. */
static bool skip_past(Slice *text, char wanted) {
    Slice rest = skip_space(*text);
    if (!rest.size || rest.data[0] != wanted)
        return false;
    *text = slice_drop(rest, 1);
    return true;
}

/* The key in `, "key":`, or nothing if the text does not start like that. */
static Slice next_key(Slice text) {
    if (!skip_past(&text, ',') || !skip_past(&text, '"'))
        return SLICE("");
    Slice key = slice_split(&text, '"');
    return skip_past(&text, ':') ? key : SLICE("");
}

static bool ends_object(Slice text) {
    return skip_past(&text, '}') && (skip_past(&text, ',') || skip_past(&text, ']') ||
                                     skip_past(&text, '}') || !skip_space(text).size);
}

static bool may_follow_value(Slice text) {
    return next_key(text).size || ends_object(text);
}

static bool is_escaped(Slice text, size_t at) {
    size_t backslashes = 0;
    while (backslashes < at && text.data[at - 1 - backslashes] == '\\')
        backslashes++;
    return backslashes % 2;
}

static Slice following(Slice text, size_t at) {
    return slice_take(slice_drop(text, at + 1), LOOKAHEAD);
}

static bool is_closing_quote(Slice text, size_t at) {
    return text.data[at] == '"' && !is_escaped(text, at) && may_follow_value(following(text, at));
}

/* Takes a string whose opening quote is already taken, and gives its bytes as they stand. */
static bool take_raw_string(Input *input, Slice *raw) {
    for (size_t at = 0; at < MAX_LINE_SIZE; at++) {
        Slice ahead = input_peek(input, at + LOOKAHEAD);
        uint64_t quotes = scan_matches(ahead.data + at, '"') | (uint64_t)1 << (SCAN_WIDTH - 1);
        at = slice_take(ahead, at + (size_t)__builtin_ctzll(quotes)).size;
        if (at == ahead.size) {
            input_skip(input, at);
            return false;
        }
        if (is_closing_quote(ahead, at)) {
            *raw = slice_take(ahead, at);
            if (!slice_is_text(*raw))
                return false;
            input_skip(input, at + 1);
            return true;
        }
    }
    return false;
}

static bool shift_code_unit(Slice *text, uint32_t *unit) {
    char digits[5] = {0};
    if (!slice_starts_with(*text, "\\u") || text->size < 6)
        return false;
    memcpy(digits, text->data + 2, 4);
    *unit = (uint32_t)strtoul(digits, NULL, 16);
    *text = slice_drop(*text, 6);
    return strspn(digits, "0123456789abcdefABCDEF") == 4;
}

static bool decode_unicode_escape(Slice *raw, Writer *text) {
    uint32_t character = 0;
    uint32_t low = 0;
    if (!shift_code_unit(raw, &character))
        return false;
    if (character >= 0xD800 && character < 0xDC00 && shift_code_unit(raw, &low))
        character = 0x10000 + ((character - 0xD800) << 10) + (low & 0x3FF);
    char bytes[4];
    write_slice(text, (Slice){bytes, utf8_encode(character, bytes)});
    return true;
}

static bool decode_escape(Slice *raw, JsonContext context, Writer *text) {
    static const char letters[] = "\"\\/bfnrt";
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    const char *letter = raw->size > 1 && raw->data[1] ? strchr(letters, raw->data[1]) : NULL;
    if (!letter)
        return decode_unicode_escape(raw, text);
    char meaning = meanings[letter - letters];
    write_byte(text, meaning);
    *raw = slice_drop(*raw, 2);
    return context != JSON_PATH || meaning > ' ';
}

static bool decode(Slice raw, JsonContext context, Writer *text) {
    for (;;) {
        size_t plain = slice_find(raw, "\\");
        write_slice(text, slice_take(raw, plain));
        raw = slice_drop(raw, plain);
        if (!raw.size)
            return true;
        if (!decode_escape(&raw, context, text))
            return false;
    }
}

bool json_string(Input *input, JsonContext context, Writer *text) {
    Slice raw;
    if (!json_take(input, '"') || !take_raw_string(input, &raw))
        return false;
    size_t start = text->size;
    if (!decode(raw, context, text)) {
        /* One impossible escape shows that none of the backslashes is an escape. */
        text->size = start;
        write_slice(text, raw);
    }
    return true;
}

/* A number, true, false or null. A comma between digits is the decimal mark of some locales. */
static bool skip_scalar(Input *input) {
    Slice ahead = input_peek(input, LOOKAHEAD);
    size_t size = 0;
    for (; size < ahead.size; size++) {
        char byte = ahead.data[size];
        bool is_mark = byte == ',' && size && is_digit(ahead.data[size + 1]);
        if (!isalnum((unsigned char)byte) && !is_mark && byte != '.' && byte != '-' && byte != '+')
            break;
    }
    input_skip(input, size);
    return size > 0;
}

/* GHC's own containers are all read by name, so any that is skipped has valid strings. */
static bool skip_container(Input *input) {
    bool in_string = false;
    for (size_t depth = 0; json_peek(input);) {
        char byte = *input->next++;
        if (in_string && byte == '\\' && input_peek(input, 1).size)
            input_skip(input, 1);
        else if (byte == '"')
            in_string = !in_string;
        else if (!in_string && (byte == '{' || byte == '['))
            depth++;
        else if (!in_string && (byte == '}' || byte == ']') && --depth == 0)
            return true;
    }
    return false;
}

bool json_skip_value(Input *input) {
    char first = json_peek(input);
    Slice raw;
    if (json_take(input, '"'))
        return take_raw_string(input, &raw);
    return first == '{' || first == '[' ? skip_container(input) : skip_scalar(input);
}

static bool precedes_ghc_member(Slice text) {
    Slice key = next_key(text);
    return slice_is(key, "rts_arguments") || slice_is(key, "end_time") ||
           slice_is(key, "total_time");
}

/* Valid JSON ends at its bracket. Once a stray quote shows that it is not valid, only a key that
 * GHC writes next can end it. */
bool json_skip_arguments(Input *input) {
    if (!json_take(input, '['))
        return false;
    bool is_valid = true;
    bool in_string = false;
    bool follows_backslash = false;
    for (Slice ahead; (ahead = input_peek(input, LOOKAHEAD)).size && ahead.data[0];) {
        char byte = *input->next++;
        input->line += byte == '\n';
        if (byte == ']' && precedes_ghc_member(following(ahead, 0)))
            return true;
        if (byte == ']' && is_valid && !in_string && may_follow_value(following(ahead, 0)))
            return true;
        if (byte == '"' && !follows_backslash)
            in_string = !in_string;
        else if (in_string ? byte == '\n' : byte != ',' && !is_space(byte))
            is_valid = false;
        follows_backslash = byte == '\\' && !follows_backslash;
    }
    return false;
}
