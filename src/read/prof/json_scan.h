/* A streaming scanner for JSON as GHC writes it. Released compilers leave quotes, backslashes and
 * control characters in strings unescaped, so a string ends only where what follows fits. */
#pragma once

#include "base/writer.h"
#include "io/input.h"

/* What a member's string holds, which decides how its backslashes are read. */
typedef enum {
    JSON_MEMBER, /* an object's value */
    JSON_PATH,   /* the same, where "\n" or "\t" can only be a Windows path */
} JsonContext;

/* Skips white space, counting lines, and returns the next byte without taking it, or 0. */
char json_peek_after_space(Input *input);

static inline char json_peek(Input *input) {
    /* The window is followed by NULs, so its end takes the slow way too. */
    char byte = *input->next;
    if (byte == ' ' && input->next[1] > ' ')
        byte = *++input->next;
    if (byte > ' ')
        return byte;
    return json_peek_after_space(input);
}

static inline bool json_take(Input *input, char wanted) {
    bool found = json_peek(input) == wanted;
    input_skip(input, found);
    return found;
}

/* Each of the rest is false if the input does not go on as it expects. */

/* Takes `"key":`. The key is valid until the next call. */
bool json_key(Input *input, Slice *key);

bool json_count(Input *input, uint64_t *count);

/* Appends the decoded string to `text`. */
bool json_string(Input *input, JsonContext context, Writer *text);

bool json_skip_value(Input *input);

/* Skips an array of a command's arguments, which may hold anything, even JSON. */
bool json_skip_arguments(Input *input);
