#include "cli/option_value.h"
#include "describe.h"

static void write_roff(Writer *out, Slice text) {
    static const Escapes roff = {
        {['\\'] = "\\e", ['-'] = "\\-", ['\''] = "\\(aq", ['`'] = "\\(ga", ['~'] = "\\(ti"}};
    write_escaped(out, text, &roff);
}

static void write_option(const Option *option, Writer *out) {
    Spellings spellings = spellings_of(option);
    write_text(out, ".TP\n");
    for (size_t i = 0; i < spellings.count; i++) {
        write_text(out, i ? ", \\fB" : "\\fB");
        write_roff(out, slice_of(spellings.items[i]));
        write_text(out, "\\fR");
    }
    if (option->argument)
        write_format(out, " \\fI%s\\fR", option->argument);
    Writer description = {0};
    option_write_description(option, &description);
    write_text(out, "\n\\&");
    write_roff(out, writer_contents(&description));
    write_byte(out, '\n');
    writer_free(&description);
}

void describe_for_man(Writer *out) {
    for (size_t i = 0; i < option_count; i++) {
        if (option_table[i].kind == OPTION_HEADING)
            write_format(out, ".SS %s\n", option_table[i].help);
        else
            write_option(&option_table[i], out);
    }
}
