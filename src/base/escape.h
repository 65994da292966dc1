/* Writes users' text so that it stays text. In every syntax a line break or tab becomes a space,
 * and invalid UTF-8 and other control characters become U+FFFD. */
#pragma once

#include "base/writer.h"

/* What to write for each printable ASCII character; NULL means the character itself. */
typedef struct {
    const char *ascii[128];
} Escapes;

extern const Escapes no_escapes;

void write_escaped(Writer *writer, Slice text, const Escapes *escapes);

/* For terminals and line-based formats. */
void write_printable(Writer *writer, Slice text);

/* For XML and HTML: content, or an attribute in double quotes. */
void write_xml(Writer *writer, Slice text);

/* A whole JSON string with its quotes, which is also safe inside an XML or HTML element. */
void write_json_string(Writer *writer, Slice text);

/* For a URL: bytes become %XX, except ASCII letters and digits, `-._~` and those in `kept`. */
void write_percent_encoded(Writer *writer, Slice text, const char *kept);
