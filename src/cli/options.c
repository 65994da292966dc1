#include "cli/options.h"

#include "cli/analysis/trend.h"
#include "cli/budget.h"
#include "cli/files/folder.h"
#include "cli/option_value.h"
#include "cli/outputs.h"
#include "read/formats.h"
#include "read/range.h"
#include "source/link.h"

#include <ctype.h>
#include <getopt.h>
#include <time.h>
#include <unistd.h>

/* getopt_long gives a letter, or this plus a position in the table. */
enum { FIRST_LONG_CODE = 256, OPERAND_CODE = 1 };

typedef struct {
    ARRAY(struct option) names;
    Writer letters;
} Grammar;

static void add_name(Grammar *grammar, const char *name, size_t index) {
    int needs = option_table[index].argument ? required_argument : no_argument;
    if (name)
        ARRAY_PUSH(grammar->names,
                   (struct option){name, needs, NULL, FIRST_LONG_CODE + (int)index});
}

static Grammar grammar_of_table(void) {
    Grammar grammar = {0};
    write_text(&grammar.letters, "-:"); /* give operands in place, and print nothing */
    for (size_t i = 0; i < option_count; i++) {
        add_name(&grammar, option_table[i].name, i);
        add_name(&grammar, option_table[i].alias, i);
        if (option_table[i].letter) {
            write_byte(&grammar.letters, option_table[i].letter);
            write_text(&grammar.letters, option_table[i].argument ? ":" : "");
        }
    }
    ARRAY_PUSH(grammar.names, (struct option){0});
    write_byte(&grammar.letters, '\0');
    return grammar;
}

static const Option *option_of_code(int code) {
    if (code >= FIRST_LONG_CODE)
        return &option_table[code - FIRST_LONG_CODE];
    for (size_t i = 0; i < option_count; i++)
        if (option_table[i].letter == code)
            return &option_table[i];
    return NULL;
}

static bool explain_misuse(int code, const char *word, Log *log) {
    if (code == ':')
        return LOG_ERROR(log, NOWHERE, "%s needs an argument; see --help", word);
    /* For a letter outside ASCII, musl gives a code far above these. */
    if (optopt >= FIRST_LONG_CODE && optopt < FIRST_LONG_CODE + (int)option_count)
        return LOG_ERROR(log, NOWHERE, "--%s takes no argument", option_of_code(optopt)->name);
    if (optopt)
        return LOG_ERROR(log, NOWHERE, "there is no option -%c; see --help", optopt);
    return LOG_ERROR(log, NOWHERE, "%s is not an option, or is short for several; see --help",
                     word);
}

static bool read_arguments(Options *options, int argc, char **argv, Log *log) {
    Grammar grammar = grammar_of_table();
    bool going = true;
    optind = 0;
    for (int code; going && (code = getopt_long(argc, argv, grammar.letters.data,
                                                grammar.names.items, NULL)) != -1;) {
        const Option *option = option_of_code(code);
        if (code == OPERAND_CODE)
            ARRAY_PUSH(options->files, optarg);
        else
            going = option ? option_store(options, option, optarg, log)
                           : explain_misuse(code, argv[optind - 1], log);
    }
    for (int i = optind; going && i < argc; i++)
        ARRAY_PUSH(options->files, argv[i]);
    free(grammar.names.items);
    writer_free(&grammar.letters);
    return going;
}

/* What follows the last dot of the file's name, or "". */
static const char *extension_of(const char *path) {
    const char *name = slice_basename(slice_of(path)).data;
    const char *dot = strrchr(name, '.');
    return dot && dot != name ? dot + 1 : "";
}

/* Unlike the end of app-1.2, or of mktemp's tmp.Xb3kQ9zLw0. */
static bool may_name_a_format(const char *extension) {
    enum { LONGEST_EXTENSION = 8 };
    return isalpha((unsigned char)extension[0]) && strlen(extension) <= LONGEST_EXTENSION;
}

static bool choose_output(Options *options, Log *log) {
    const char *path = options->output_path ? options->output_path : "-";
    const char *extension = extension_of(path);
    options->output = output_find(options->output_name ? options->output_name : extension);
    if (options->output)
        return true;
    /* As in `ghcflame -o *.prof`. */
    if (has_profile_extension(slice_of(path)))
        return LOG_ERROR(
            log, NOWHERE,
            "-o %s is named like an input, which would be lost; choose another file, or give --to",
            path);
    if (may_name_a_format(extension))
        return LOG_ERROR(log, NOWHERE,
                         "-o %s: there is no .%s output; end the name in .svg, .png, .pdf, .txt, "
                         ".csv or .json, or give --to FORMAT to keep it; see --help",
                         path, extension);
    options->output = output_find("svg");
    return true;
}

static void derive_settings(Options *options) {
    if (!options->files.count)
        ARRAY_PUSH(options->files, "-");
    for (size_t i = 0; options->format_name && format_at(i); i++)
        if (strcmp(format_at(i)->name, options->format_name) == 0)
            options->read.format = format_at(i);
    options->read.wants_order = options->picture.layout.chart || options->output->needs_order;
    if (options->read.wants_order && !options->output->draw)
        options->read.max_samples = ALL_SAMPLES;
    else if (options->base_path || !options->output->draw)
        options->read.max_samples = 0;
    options->filter.keeps_roots = options->read.per_thread;
    ProjectOptions *project = &options->project;
    project->embeds &= options->output->draw != NULL;
    project->quotes = project->embeds || options->output->quotes_source;
    options->read.wants_lines = project->quotes || project->url;
    project->is_asked_for =
        project->root || project->url || project->quotes || options->filter.hide_libraries;
    if (options->random_colors)
        options->picture.seed = hash_pair((uint64_t)time(NULL), (uint64_t)getpid());
}

static bool check_paths(const Options *options, Log *log) {
    size_t streams = options->base_path && strcmp(options->base_path, "-") == 0;
    for (size_t i = 0; i < options->files.count; i++)
        streams += strcmp(options->files.items[i], "-") == 0;
    if (streams > 1)
        return LOG_ERROR(log, NOWHERE, "standard input can stand for only one profile");
    return true;
}

bool options_check_comparison(const Options *options, const char *source, Place place, Log *log) {
    if (options->picture.layout.chart)
        return LOG_ERROR(log, place, "--flamechart cannot show %s: a comparison has no order",
                         source);
    if (options->output->refuses_comparison || options->output->needs_order)
        return LOG_ERROR(log, place, "--to %s cannot show %s; try flat, graph or stacks",
                         options->output->name, source);
    return true;
}

static bool check_combinations(const Options *options, Log *log) {
    if (options->project.url && !link_check_template(options->project.url, log))
        return false;
    if (options->batch_folder && options->output_path)
        return LOG_ERROR(
            log, NOWHERE,
            "--batch names its own outputs, so it cannot go with -o; --to chooses their format");
    if (options->growth && options->base_path)
        return LOG_ERROR(log, NOWHERE,
                         "--growth compares within one input, so it cannot go with --diff");
    if (options->growth)
        return options_check_comparison(options, "--growth", NOWHERE, log);
    return !options->base_path || options_check_comparison(options, "--diff", NOWHERE, log);
}

bool options_parse(Options *options, int argc, char **argv, Log *log) {
    *options = option_defaults();
    options->project.survey = survey_new();
    if (!read_arguments(options, argc, argv, log) || !choose_output(options, log))
        return false;
    derive_settings(options);
    return check_paths(options, log) && check_combinations(options, log) &&
           budget_check_options(options, log) && trend_check_options(options, log) &&
           range_check_options(&options->read, log);
}

void options_free(Options *options) {
    free(options->files.items);
    arena_free(&options->storage);
    survey_free(options->project.survey);
    attributes_free(&options->picture.attributes);
    for (size_t i = 0; i < option_count; i++)
        if (option_table[i].kind == OPTION_LIST)
            free(((StringList *)option_field(options, &option_table[i]))->items);
    *options = (Options){0};
}
