/* The one description of every option. Parsing and all help are derived from it. */
#pragma once

#include "cli/options.h"

/* How an option is stored in its field of Options. */
typedef enum {
    OPTION_HEADING,    /* no option: `help` names the group that follows */
    OPTION_IGNORED,    /* no field; an argument is still checked against `choices` */
    OPTION_FLAG,       /* bool: becomes `value` */
    OPTION_ENUM,       /* any enum: becomes `value` */
    OPTION_NAME,       /* const char *: becomes `text` */
    OPTION_TEXT,       /* const char *, and one of `choices` if there are any */
    OPTION_PATH,       /* const char *: a file to write, or a folder */
    OPTION_INPUT_PATH, /* const char *: a file that is read, so never to be overwritten */
    OPTION_LIST,       /* StringList: repeatable */
    OPTION_NUMBER,     /* double, from `least` to `most` */
    OPTION_COUNT,      /* size_t, from `least` to `most` */
    OPTION_MIN_WIDTH,  /* MinWidth */
    OPTION_BACKGROUND, /* Background */
} OptionKind;

typedef struct {
    const char *name;     /* without dashes; NULL if there is only a letter */
    const char *argument; /* its placeholder, or NULL if it takes none */
    const char *help;
    OptionKind kind;
    char letter;
    int value;
    const char *text;
    size_t field; /* an offset into Options */
    const char *alias;
    double least, most;
    const char *(*choices)(size_t index); /* NULL past the last */
} Option;

extern const Option option_table[];
extern const size_t option_count;

/* The options before any argument is read. */
Options option_defaults(void);

static inline void *option_field(const Options *options, const Option *option) {
    return (char *)options + option->field;
}
