#include "describe.h"

static void write_spellings(const Option *option, const char *separator, Writer *out) {
    Spellings spellings = spellings_of(option);
    for (size_t i = 0; i < spellings.count; i++)
        write_format(out, "%s%s", i ? separator : "", spellings.items[i]);
}

static void write_bash_case(const Option *option, Writer *out) {
    static const char *const actions[] = {[OFFER_NOTHING] = "",
                                          [OFFER_FILES] = "compopt -o default ",
                                          [OFFER_FOLDERS] = "compopt -o dirnames "};
    write_text(out, "    ");
    write_spellings(option, " | ", out);
    if (offer_of(option) != OFFER_CHOICES) {
        write_format(out, ") %s;;\n", actions[offer_of(option)]);
        return;
    }
    write_text(out, ") words='");
    write_choice_words(option, out);
    write_text(out, "' ;;\n");
}

void describe_for_bash(Writer *out) {
    write_text(out, "_ghcflame() {\n"
                    "    local word=$2 option=$3 words=\n"
                    "    # Bash splits --to=svg into three words.\n"
                    "    [[ $option == = ]] && option=${COMP_WORDS[COMP_CWORD - 2]}\n"
                    "    case $option in\n");
    for (size_t i = 0; i < option_count; i++)
        if (option_table[i].argument)
            write_bash_case(&option_table[i], out);
    write_text(out, "    *) [[ $word == -* ]] && words='");
    for (size_t i = 0; i < option_count; i++) {
        write_spellings(&option_table[i], " ", out);
        write_text(out, option_table[i].kind == OPTION_HEADING ? "" : " ");
    }
    write_text(out, "' || compopt -o default ;;\n"
                    "    esac\n"
                    "    COMPREPLY=($(compgen -W \"$words\" -- \"$word\"))\n"
                    "}\n"
                    "complete -F _ghcflame ghcflame\n");
}

static void write_zsh_option(const Option *option, const char *spelling, Writer *out) {
    static const Escapes escapes = {
        {['\''] = "'\\''", ['['] = "\\[", [']'] = "\\]", [':'] = "\\:", ['\\'] = "\\\\"}};
    static const char *const actions[] = {[OFFER_NOTHING] = " ",
                                          [OFFER_CHOICES] = "(",
                                          [OFFER_FILES] = "_files",
                                          [OFFER_FOLDERS] = "_files -/"};
    const char *joint = spelling[1] == '-' ? "=" : "+";
    write_format(out, "    '%s%s%s[", option->kind == OPTION_LIST ? "*" : "", spelling,
                 option->argument ? joint : "");
    write_escaped(out, slice_of(option->help), &escapes);
    write_byte(out, ']');
    if (option->argument)
        write_format(out, ":%s:%s", option->argument, actions[offer_of(option)]);
    if (option->choices) {
        write_choice_words(option, out);
        write_byte(out, ')');
    }
    write_text(out, "' \\\n");
}

void describe_for_zsh(Writer *out) {
    write_text(out, "#compdef ghcflame\n\n_arguments -s -S \\\n");
    for (size_t i = 0; i < option_count; i++) {
        Spellings spellings = spellings_of(&option_table[i]);
        for (size_t j = 0; j < spellings.count; j++)
            write_zsh_option(&option_table[i], spellings.items[j], out);
    }
    write_text(out, "    '*:profile:_files'\n");
}

static void write_fish_option(const Option *option, Writer *out) {
    static const Escapes escapes = {{['\''] = "\\'", ['\\'] = "\\\\"}};
    static const char *const actions[] = {[OFFER_NOTHING] = " -x",
                                          [OFFER_CHOICES] = " -x -a '",
                                          [OFFER_FILES] = " -r -F",
                                          [OFFER_FOLDERS] =
                                              " -x -a '(__fish_complete_directories)'"};
    Spellings spellings = spellings_of(option);
    write_text(out, "complete -c ghcflame");
    for (size_t i = 0; i < spellings.count; i++) {
        bool is_long = spellings.items[i][1] == '-';
        write_format(out, " -%c %s", is_long ? 'l' : 's', &spellings.items[i][is_long ? 2 : 1]);
    }
    write_text(out, option->argument ? actions[offer_of(option)] : "");
    if (option->choices) {
        write_choice_words(option, out);
        write_byte(out, '\'');
    }
    write_text(out, " -d '");
    write_escaped(out, slice_of(option->help), &escapes);
    write_text(out, "'\n");
}

void describe_for_fish(Writer *out) {
    for (size_t i = 0; i < option_count; i++)
        if (option_table[i].kind != OPTION_HEADING)
            write_fish_option(&option_table[i], out);
}
