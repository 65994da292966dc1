/* A source file's lines, and the little of Haskell's syntax that is needed to find one's way. */
#pragma once

#include "base/memory.h"
#include "base/writer.h"

/* No more of a line than this is examined or shown. */
enum { LONGEST_LINE = 1000 };

/* All zeros is an empty text. It borrows its bytes. */
typedef struct {
    Slice bytes;
    ARRAY(uint32_t) starts; /* of each line */
} Text;

/* Replaces what the text held. */
void text_set(Text *text, Slice bytes);
void text_free(Text *text);

static inline uint32_t text_line_count(const Text *text) {
    return (uint32_t)text->starts.count;
}

/* Without its ending. Lines count from 1, and one that the text lacks is empty. */
Slice text_line(const Text *text, uint32_t number);

/* The name in `module NAME`, or empty. */
Slice text_declared_module(const Text *text);

/* The rest of a line from a column, counted as GHC does: from 1, in characters, with tab stops. */
Slice line_from_column(Slice line, uint32_t column);

/* Whether it is blank or starts with a comment. */
bool line_is_idle(Slice line);

/* Whether `word` is in the text, and not just as a part of a longer name. */
bool has_word(Slice text, Slice word);

static inline bool is_name_byte(char byte) {
    return is_digit(byte) || is_upper(byte) || (byte >= 'a' && byte <= 'z') || byte == '_' ||
           byte == '\'';
}

/* The name that the text starts with, which may be empty. */
Slice leading_name(Slice text);

/* With spaces for its tabs, so that it lines up wherever it is shown. It is not yet escaped. */
Slice line_untabbed(Slice line, Writer *scratch);
