/* Writes the manual page and the shell completions from the option table. This runs at build time
 * and is no part of the installed program. */
#pragma once

#include "base/escape.h"
#include "cli/option_table.h"

/* "-o", "--output" and any alias. */
typedef struct {
    char items[3][32];
    size_t count;
} Spellings;

Spellings spellings_of(const Option *option);

/* What a shell should offer for an option's argument. */
typedef enum { OFFER_NOTHING, OFFER_CHOICES, OFFER_FILES, OFFER_FOLDERS } Offer;

Offer offer_of(const Option *option);

/* Parted by spaces. */
void write_choice_words(const Option *option, Writer *out);

/* The manual's options section, in roff. */
void describe_for_man(Writer *out);

void describe_for_bash(Writer *out);
void describe_for_zsh(Writer *out);
void describe_for_fish(Writer *out);
