#include "cli/option_value.h"

#include <strings.h>

/* Writes "a, b or c". */
static void write_choices(const Option *option, Writer *out) {
    for (size_t i = 0; option->choices(i); i++) {
        if (i)
            write_text(out, option->choices(i + 1) ? ", " : " or ");
        write_text(out, option->choices(i));
    }
}

void option_write_description(const Option *option, Writer *out) {
    write_text(out, option->help);
    if (option->choices) {
        write_text(out, ": ");
        write_choices(option, out);
    }
}

static bool refuse(const Option *option, const char *expected, const char *argument, Log *log) {
    return LOG_ERROR(log, NOWHERE, "--%s takes %s, not `%s`", option->name, expected, argument);
}

/* Replaces `*argument` with the table's spelling of it. */
static bool check_choice(const Option *option, const char **argument, Log *log) {
    for (size_t i = 0; option->choices(i); i++) {
        if (strcasecmp(option->choices(i), *argument) == 0) {
            *argument = option->choices(i);
            return true;
        }
    }
    Writer choices = {0};
    write_choices(option, &choices);
    write_byte(&choices, '\0');
    refuse(option, choices.data, *argument, log);
    writer_free(&choices);
    return false;
}

/* `suffix` is what must follow the number. */
static bool parse_number(const char *text, const char *suffix, double least, double most,
                         double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && strcmp(end, suffix) == 0 && *number >= least && *number <= most;
}

static bool store_number(void *field, const Option *option, const char *argument, Log *log) {
    bool is_count = option->kind == OPTION_COUNT;
    double number = 0;
    if (!parse_number(argument, "", option->least, option->most, &number) ||
        (is_count && number != (double)(size_t)number)) {
        Slice expected = arena_format(&log->storage, "a %snumber from %.10g to %.10g",
                                      is_count ? "whole " : "", option->least, option->most);
        return refuse(option, expected.data, argument, log);
    }
    if (is_count)
        *(size_t *)field = (size_t)number;
    else
        *(double *)field = number;
    return true;
}

static bool store_path(const char **field, const Option *option, const char *argument, Log *log) {
    if (!*argument)
        return LOG_ERROR(log, NOWHERE, "--%s was given an empty path", option->name);
    if (*field)
        return LOG_ERROR(log, NOWHERE, "--%s takes one path, but was given %s and %s", option->name,
                         *field, argument);
    *field = argument;
    return true;
}

static bool parse_min_width(const char *text, MinWidth *width) {
    width->is_percent = parse_number(text, "%", 0, 100, &width->value);
    return width->is_percent || parse_number(text, "", 0, 1e6, &width->value);
}

bool option_store(Options *options, const Option *option, const char *argument, Log *log) {
    void *field = option_field(options, option);
    if (option->choices && !check_choice(option, &argument, log))
        return false;
    switch (option->kind) {
    case OPTION_HEADING:
    case OPTION_IGNORED:
        break;
    case OPTION_FLAG:
        *(bool *)field = option->value;
        break;
    case OPTION_ENUM:
        memcpy(field, &option->value, sizeof option->value);
        break;
    case OPTION_NAME:
        *(const char **)field = option->text;
        break;
    case OPTION_TEXT:
        *(const char **)field = argument;
        break;
    case OPTION_PATH:
    case OPTION_INPUT_PATH:
        return store_path(field, option, argument, log);
    case OPTION_LIST:
        ARRAY_PUSH(*(StringList *)field, argument);
        break;
    case OPTION_NUMBER:
    case OPTION_COUNT:
        return store_number(field, option, argument, log);
    case OPTION_MIN_WIDTH:
        return parse_min_width(argument, field) ||
               refuse(option, "pixels, or a percentage such as 0.5%", argument, log);
    case OPTION_BACKGROUND:
        return background_parse(argument, field) ||
               refuse(option, "yellow, blue, green, grey or #rrggbb", argument, log);
    }
    return true;
}
