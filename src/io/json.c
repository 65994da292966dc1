#include "io/json.h"

enum { INDENT = 2 };

void json_start_line(JsonWriter *json) {
    write_byte(json->out, '\n');
    if (json->is_spaced)
        write_repeated(json->out, ' ', (size_t)json->depth * INDENT);
    json->needs_line = false;
}

void json_put_text(JsonWriter *json, const char *key, const char *text) {
    json_put_slice(json, key, slice_of(text));
}

void json_put_real(JsonWriter *json, const char *key, double value) {
    write_format(json_start_value(json, key), "%.15g", value);
}

void json_put_bool(JsonWriter *json, const char *key, bool value) {
    write_text(json_start_value(json, key), value ? "true" : "false");
}

void json_put_null(JsonWriter *json, const char *key) {
    write_text(json_start_value(json, key), "null");
}

void json_put_key(JsonWriter *json, Slice key) {
    json_put_slice(json, NULL, key);
    write_text(json->out, json->is_spaced ? ": " : ":");
    json->needs_comma = false;
}
