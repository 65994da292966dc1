#include "cli/files/attribute_file.h"

#include "base/escape.h"
#include "cli/files/side_file.h"

#include <ctype.h>

/* Browsers ignore case in a scheme, and spaces and control characters around or within it. */
static bool has_scheme(Slice url, const char *scheme) {
    for (size_t i = 0; i < url.size && *scheme; i++) {
        unsigned char byte = (unsigned char)url.data[i];
        if (byte > ' ' && tolower(byte) != *scheme++)
            return false;
    }
    return !*scheme;
}

static bool can_run_script(Slice url) {
    return has_scheme(url, "javascript:") || has_scheme(url, "vbscript:") ||
           has_scheme(url, "data:");
}

/* cairo copies a link into a PDF unescaped, where a bracket or a backslash would break the file. */
static Slice encode_link(Slice url, Arena *storage) {
    Writer encoded = {0};
    write_percent_encoded(&encoded, url, "%:/?#[]@!$&*+,;=");
    Slice link = arena_copy(storage, writer_contents(&encoded));
    writer_free(&encoded);
    return link;
}

static bool read_pair(Attributes *attributes, Slice pair, Arena *storage, Place place, Log *log) {
    if (!slice_contains(pair, "="))
        return LOG_ERROR(log, place, "expected key=value, not `%.*s`", SLICE_ARGS(pair));
    Slice key = slice_trim(slice_split(&pair, '='));
    Attribute attribute = 0;
    while (attribute < ATTRIBUTE_COUNT && !slice_is(key, attribute_keys[attribute]))
        attribute++;
    if (attribute == ATTRIBUTE_COUNT)
        return LOG_ERROR(log, place,
                         "`%.*s` is refused; --nameattr takes title, href, target, class and id",
                         SLICE_ARGS(key));
    if (attribute == ATTRIBUTE_HREF && can_run_script(pair))
        return LOG_ERROR(log, place, "this href is refused, since such a link can run script");
    Slice value = slice_trim(pair);
    attributes->values[attribute] =
        attribute == ATTRIBUTE_HREF ? encode_link(value, storage) : value;
    return true;
}

static bool read_entry(void *context, Slice line, Place place, Log *log) {
    AttributeTable *table = context;
    Slice pairs = arena_copy(&table->storage, line);
    uint32_t id = name_table_add(&table->names, slice_trim(slice_split(&pairs, '\t')));
    if (!slice_trim(pairs).size)
        return LOG_ERROR(log, place, "expected a function's name, a tab, and then key=value");
    if (id == table->of_name.count)
        ARRAY_PUSH(table->of_name, (Attributes){0});
    Attributes *attributes = &table->of_name.items[id];
    while (pairs.size) {
        Slice pair = slice_trim(slice_split(&pairs, '\t'));
        if (pair.size && !read_pair(attributes, pair, &table->storage, place, log))
            return false;
    }
    /* Otherwise the link would open inside the <object> that holds the picture. */
    if (attributes->values[ATTRIBUTE_HREF].size && !attributes->values[ATTRIBUTE_TARGET].size)
        attributes->values[ATTRIBUTE_TARGET] = SLICE("_top");
    return true;
}

bool attribute_file_read(AttributeTable *table, const char *path, Log *log) {
    return side_file_read(path, read_entry, table, log);
}
