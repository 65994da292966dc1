/* A symbol is [unit_]Module_name_suffix. Each part is z-encoded: all but letters and digits is
 * spelled as an escape that starts with z or Z, so an underscore always separates parts. */
#include "read/perf/ghc_symbol.h"

#include "base/utf8.h"

#include <ctype.h>

enum { MOST_PARTS = 4, LARGEST_TUPLE = 64, LAST_CODE_POINT = 0x10FFFF };

static uint32_t hex_digit_value(char digit) {
    return (uint32_t)(is_digit(digit) ? digit - '0' : tolower(digit) - 'a' + 10);
}

/* These two take the text after the z or Z. z3c0U is U+03C0. */
static bool decode_code_point(Slice *rest, Writer *out) {
    uint32_t code = 0;
    for (; rest->size && isxdigit((unsigned char)rest->data[0]) && code <= LAST_CODE_POINT;
         *rest = slice_drop(*rest, 1))
        code = code * 16 + hex_digit_value(rest->data[0]);
    if (!slice_starts_with(*rest, "U") || code > LAST_CODE_POINT)
        return false;
    *rest = slice_drop(*rest, 1);
    out->size += utf8_encode(code, writer_reserve(out, 4));
    return true;
}

/* Z3T is (,,) and Z2H is (#,#). */
static bool decode_tuple(Slice *rest, Writer *out) {
    size_t arity = 0;
    for (; rest->size && is_digit(rest->data[0]) && arity <= LARGEST_TUPLE;
         *rest = slice_drop(*rest, 1))
        arity = arity * 10 + (size_t)(rest->data[0] - '0');
    bool is_unboxed = slice_starts_with(*rest, "H");
    if (arity > LARGEST_TUPLE || !(is_unboxed || slice_starts_with(*rest, "T")))
        return false;
    *rest = slice_drop(*rest, 1);
    write_text(out, is_unboxed ? "(#" : "(");
    write_repeated(out, ',', arity ? arity - 1 : 0);
    write_text(out, is_unboxed && arity == 1 ? " " : "");
    write_text(out, is_unboxed ? "#)" : ")");
    return true;
}

static bool decode_escape(char lead, Slice *rest, Writer *out) {
    static const char lower[128] = {
        ['a'] = '&', ['b'] = '|', ['c'] = '^', ['d'] = '$', ['e'] = '=', ['g'] = '>',  ['h'] = '#',
        ['i'] = '.', ['l'] = '<', ['m'] = '-', ['n'] = '!', ['p'] = '+', ['q'] = '\'', ['r'] = '\\',
        ['s'] = '/', ['t'] = '*', ['u'] = '_', ['v'] = '%', ['z'] = 'z'};
    static const char upper[128] = {
        ['C'] = ':', ['L'] = '(', ['R'] = ')', ['M'] = '[', ['N'] = ']', ['Z'] = 'Z'};
    if (!rest->size || (rest->data[0] & 0x80))
        return false;
    if (is_digit(rest->data[0]))
        return lead == 'z' ? decode_code_point(rest, out) : decode_tuple(rest, out);
    char meaning = (lead == 'z' ? lower : upper)[(int)rest->data[0]];
    *rest = slice_drop(*rest, 1);
    write_byte(out, meaning);
    return meaning != 0;
}

static bool decode_part(Slice part, Writer *out) {
    bool is_valid = part.size > 0;
    while (is_valid && part.size) {
        char byte = part.data[0];
        part = slice_drop(part, 1);
        if (byte == 'z' || byte == 'Z') {
            is_valid = decode_escape(byte, &part, out);
        } else {
            is_valid = isalnum((unsigned char)byte);
            write_byte(out, byte);
        }
    }
    return is_valid;
}

static bool remove_suffix(Slice *symbol) {
    static const char *const suffixes[] = {"_con_info", "_con_entry", "_info",
                                           "_entry",    "_slow",      "_closure"};
    for (size_t i = 0; i < COUNT_OF(suffixes); i++) {
        if (slice_ends_with(*symbol, suffixes[i])) {
            symbol->size -= strlen(suffixes[i]);
            return true;
        }
    }
    return false;
}

/* The program's entry point is in the module `:Main`. */
static bool is_module(Slice part) {
    return slice_is(part, "ZCMain") || slice_starts_with(part, "ZZ") ||
           (part.size && is_upper(part.data[0]) && part.data[0] != 'Z');
}

/* The runtime's own symbols, such as stg_IND_STATIC_info, only look like Haskell's.
 * A local function's symbol starts with an underscore, and has a unique part after its name. */
size_t ghc_symbol_decode(Slice symbol, Writer *out) {
    if (slice_starts_with(symbol, "stg_") || !remove_suffix(&symbol))
        return 0;
    bool is_local = slice_starts_with(symbol, "_");
    symbol = slice_drop(symbol, is_local);
    Slice parts[MOST_PARTS];
    size_t count = 0;
    while (symbol.size && count < MOST_PARTS)
        parts[count++] = slice_split(&symbol, '_');
    size_t after_unit = 2 + (size_t)is_local;
    if (symbol.size || count < after_unit || count > after_unit + 1)
        return 0;
    const Slice *module = &parts[count - after_unit];
    size_t start = out->size;
    if (is_module(*module) && decode_part(*module, out)) {
        size_t module_size = out->size - start;
        write_byte(out, '.');
        if (decode_part(module[1], out))
            return module_size;
    }
    out->size = start;
    return 0;
}
