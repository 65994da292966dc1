/* What the command line asked for. */
#pragma once

#include "read/reader.h"
#include "render/picture.h"
#include "source/project.h"
#include "transform/filter.h"

#define GHCFLAME_VERSION "0.2.0"

typedef enum { STATUS_DONE, STATUS_FAILED, STATUS_USAGE, STATUS_OVER_BUDGET } ExitStatus;

/* Strings are those of argv, and NULL where an option was not given. */
typedef struct {
    StringList files; /* "-" alone if none was named */
    const char *format_name;
    ReadOptions read;
    NameOptions names;
    bool annotations;
    FilterOptions filter;
    ProjectOptions project;

    const char *base_path, *base_instr_map;
    bool growth, normalize;
    bool trend;
    StringList budgets; /* the arguments of --fail-above; see cli/budget.h */

    const char *output_path, *output_name;
    const struct Output *output;
    const char *batch_folder;
    size_t top; /* as in Report */

    PictureOptions picture;
    size_t max_functions; /* that a picture names */
    const char *count_name;
    double total, factor; /* 0 if not given */
    bool random_colors, keeps_palette;
    const char *attributes_path;

    bool help, version;
    Arena storage; /* for paths that were found in folders */
} Options;

/* False, with an error in the log, on bad usage. Free the options either way. */
bool options_parse(Options *options, int argc, char **argv, Log *log);
void options_free(Options *options);

/* Refuses the outputs that cannot show a comparison. `source` says what made one. */
bool options_check_comparison(const Options *options, const char *source, Place place, Log *log);
