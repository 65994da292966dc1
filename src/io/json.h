/* Writes JSON, and knows where its commas go. Start with `(JsonWriter){.out = writer}`.
 *
 * Each value takes its key, which is NULL in an array or at the top, and needs no escaping. The
 * functions are inline since keys are mostly literals, and a table can have a million rows. */
#pragma once

#include "base/escape.h"

typedef struct {
    Writer *out;
    bool is_spaced; /* for people: a space after each colon and comma, and indented lines */
    bool needs_comma, needs_line;
    unsigned depth;
} JsonWriter;

/* The next value or closing bracket starts a line. */
static inline void json_break(JsonWriter *json) {
    json->needs_line = true;
}

void json_start_line(JsonWriter *json);

/* Writes all that precedes a value, which the caller must then write to the result. */
ALWAYS_INLINE Writer *json_start_value(JsonWriter *json, const char *key) {
    Writer *out = json->out;
    if (json->needs_comma)
        write_byte(out, ',');
    if (json->needs_line)
        json_start_line(json);
    else if (json->needs_comma && json->is_spaced)
        write_byte(out, ' ');
    json->needs_comma = true;
    if (key) {
        size_t size = strlen(key);
        char *room = writer_reserve(out, size + strlen("\"\": "));
        room[0] = '"';
        memcpy(room + 1, key, size); /* NOLINT(bugprone-not-null-terminated-result) */
        memcpy(room + 1 + size, "\": ", sizeof "\": ");
        out->size += size + strlen("\"\":") + json->is_spaced;
    }
    return out;
}

/* `bracket` is { or [. */
ALWAYS_INLINE void json_open(JsonWriter *json, const char *key, char bracket) {
    write_byte(json_start_value(json, key), bracket);
    json->needs_comma = false;
    json->depth++;
}

ALWAYS_INLINE void json_close(JsonWriter *json, char bracket) {
    json->depth--;
    if (json->needs_line)
        json_start_line(json);
    write_byte(json->out, bracket);
    json->needs_comma = true;
}

ALWAYS_INLINE void json_put_slice(JsonWriter *json, const char *key, Slice text) {
    write_json_string(json_start_value(json, key), text);
}

ALWAYS_INLINE void json_put_integer(JsonWriter *json, const char *key, uint64_t value) {
    write_integer(json_start_value(json, key), value);
}

/* An empty numeral is null. */
ALWAYS_INLINE void json_put_numeral(JsonWriter *json, const char *key, Numeral numeral) {
    Writer *out = json_start_value(json, key);
    if (numeral.size)
        write_numeral(out, numeral);
    else
        write_text(out, "null");
}

ALWAYS_INLINE void json_put_signed(JsonWriter *json, const char *key, int64_t value) {
    Writer *out = json_start_value(json, key);
    if (value < 0)
        write_byte(out, '-');
    write_integer(out, value < 0 ? -(uint64_t)value : (uint64_t)value);
}

void json_put_text(JsonWriter *json, const char *key, const char *text);
void json_put_real(JsonWriter *json, const char *key, double value);
void json_put_bool(JsonWriter *json, const char *key, bool value);
void json_put_null(JsonWriter *json, const char *key);

/* For a key that is users' text. The next value, whose own key is NULL, goes under it. */
void json_put_key(JsonWriter *json, Slice key);
