#include "cli/help.h"

#include "cli/option_value.h"

enum { HELP_COLUMN = 28, LINE_WIDTH = 80 };

static const char synopsis[] =
    "Usage: ghcflame [OPTIONS] [FILE...]\n"
    "Draws where a Haskell program's time and memory go, as an interactive SVG.\n"
    "\n"
    "  Slow?          +RTS -P         ghcflame app.prof > time.svg\n"
    "  Leaking?       +RTS -hT -l     ghcflame app.eventlog > heap.svg\n"
    "  GC or waits?   +RTS -l         ghcflame app.eventlog > threads.svg\n"
    "  Slow build?    -ddump-timings  ghcflame build.log > build.svg\n"
    "  Regressed?     +RTS -P, twice  ghcflame -a --diff old.prof app.prof > diff.svg\n"
    "\n"
    "FILE is a GHC report, heap profile, eventlog or ticky table, a build's timings\n"
    "or folder, perf script text, an XRay log or folded stacks, plain or gzipped.\n"
    "With no FILE, or with -, it reads standard input.\n";

void help_write_usage(Writer *out) {
    write_text(out, synopsis);
    write_text(out, "\n`ghcflame --help` lists the options.\n");
}

static void write_spellings(const Option *option, Writer *out) {
    if (option->letter)
        write_format(out, "  -%c%s", option->letter, option->name ? ", " : "");
    else
        write_text(out, "      ");
    if (option->name)
        write_format(out, "--%s", option->name);
    if (option->alias)
        write_format(out, ", --%s", option->alias);
    if (option->argument)
        write_format(out, " %s", option->argument);
}

/* `column` is how much of the current line is already used. */
static void write_wrapped(Slice text, size_t column, Writer *out) {
    for (bool is_first = true; text.size; is_first = false) {
        Slice word = slice_shift_word(&text);
        if (is_first ? column + 2 > HELP_COLUMN : column + 1 + word.size > LINE_WIDTH) {
            write_byte(out, '\n');
            column = 0;
        }
        size_t gap = column < HELP_COLUMN ? HELP_COLUMN - column : 1;
        write_repeated(out, ' ', gap);
        write_slice(out, word);
        column += gap + word.size;
    }
    write_byte(out, '\n');
}

static void write_option(const Option *option, Writer *out) {
    Writer spellings = {0};
    Writer description = {0};
    write_spellings(option, &spellings);
    option_write_description(option, &description);
    write_slice(out, writer_contents(&spellings));
    write_wrapped(writer_contents(&description), spellings.size, out);
    writer_free(&spellings);
    writer_free(&description);
}

void help_write(Writer *out) {
    write_text(out, synopsis);
    for (size_t i = 0; i < option_count; i++) {
        if (option_table[i].kind == OPTION_HEADING)
            write_format(out, "\n%s:\n", option_table[i].help);
        else
            write_option(&option_table[i], out);
    }
    write_text(
        out, "\nExit status: 0 done, 1 bad input or a failed write, 2 bad usage, 3 over budget.\n");
}
