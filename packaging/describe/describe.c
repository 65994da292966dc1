#include "describe.h"

#include <stdio.h>
#include <unistd.h>

static void add_spelling(Spellings *spellings, const char *dashes, const char *name) {
    if (name && *name)
        snprintf(spellings->items[spellings->count++], sizeof spellings->items[0], "%s%s", dashes,
                 name);
}

Spellings spellings_of(const Option *option) {
    Spellings spellings = {0};
    add_spelling(&spellings, "-", (char[]){option->letter, '\0'});
    add_spelling(&spellings, "--", option->name);
    add_spelling(&spellings, "--", option->alias);
    return spellings;
}

Offer offer_of(const Option *option) {
    if (option->choices)
        return OFFER_CHOICES;
    if (option->kind != OPTION_PATH && option->kind != OPTION_INPUT_PATH)
        return OFFER_NOTHING;
    return strcmp(option->argument, "DIR") == 0 ? OFFER_FOLDERS : OFFER_FILES;
}

void write_choice_words(const Option *option, Writer *out) {
    for (size_t i = 0; option->choices(i); i++)
        write_format(out, "%s%s", i ? " " : "", option->choices(i));
}

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        void (*describe)(Writer *out);
    } readers[] = {{"man", describe_for_man},
                   {"bash", describe_for_bash},
                   {"zsh", describe_for_zsh},
                   {"fish", describe_for_fish}};
    for (size_t i = 0; argc == 2 && i < COUNT_OF(readers); i++) {
        if (strcmp(argv[1], readers[i].name) != 0)
            continue;
        Writer out = writer_to_file(STDOUT_FILENO);
        readers[i].describe(&out);
        bool succeeded = writer_flush(&out);
        writer_free(&out);
        return succeeded ? STATUS_DONE : STATUS_FAILED;
    }
    fputs("Usage: describe man|bash|zsh|fish\n", stderr);
    return STATUS_USAGE;
}
