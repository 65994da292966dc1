#include "cli/option_table.h"

#include "cli/outputs.h"
#include "read/formats.h"

Options option_defaults(void) {
    return (Options){
        .read.max_samples = 150000,
        .max_functions = 50000,
        .annotations = true,
        .top = TOP_DEFAULT,
        .picture = {.layout = {.width = 1200,
                               .frame_height = 18,
                               .font_size = 11,
                               .font_width = 0.61,
                               .min_width = {0.5}},
                    .font = "ui-monospace, Menlo, Consolas, 'DejaVu Sans Mono', monospace",
                    .name_type = "Function:",
                    .scale = 1,
                    .max_nodes = 1000000},
    };
}

static const char *format_choice(size_t index) {
    return format_at(index) ? format_at(index)->name : NULL;
}

static const char *output_choice(size_t index) {
    return output_at(index) ? output_at(index)->name : NULL;
}

static const char *group_choice(size_t index) {
    return index ? NULL : "module";
}

static const char *encoding_choice(size_t index) {
    static const char *const names[] = {"UTF-8", "utf8", NULL};
    return names[index];
}

#define HEADING(title)                                                                             \
    { .help = (title), .kind = OPTION_HEADING }
#define STORE(how, member) .kind = OPTION_##how, .field = offsetof(Options, member)
#define FLAG(member) STORE(FLAG, member), .value = true
#define SET(member, constant) STORE(ENUM, member), .value = (constant)
#define NAME(member, constant) STORE(NAME, member), .text = (constant)
#define NUMBER(member, from, to) STORE(NUMBER, member), .least = (from), .most = (to)
#define COUNT(member, from, to) STORE(COUNT, member), .least = (from), .most = (to)

const Option option_table[] = {
    HEADING("Common options"),
    {"output", "FILE", "write here instead of to standard output", STORE(PATH, output_path),
     .letter = 'o'},
    {"to", "FORMAT", "what to write (default: by FILE's extension, else svg)",
     STORE(TEXT, output_name), .choices = output_choice},
    {"top", "N", "rows in a table, or 0 for all (default: a screenful; all for json and csv)",
     COUNT(top, 0, 4e9)},
    {"alloc", NULL, "show bytes allocated", NAME(read.metric, METRIC_ALLOC), .letter = 'a'},
    {"live", NULL, "show bytes held in a heap census", NAME(read.metric, METRIC_LIVE)},
    {"focus", "RE", "keep only stacks through a match, from the outermost one on; repeatable",
     STORE(LIST, filter.focus)},
    {"hide-libraries", NULL, "remove frames that are not yours, and give their cost to your caller",
     FLAG(filter.hide_libraries)},
    {"flamechart", NULL, "draw calls in order of time, or else in the input's order",
     FLAG(picture.layout.chart)},
    {"diff", "BASE", "compare with an earlier profile", STORE(INPUT_PATH, base_path)},

    HEADING("Other metrics"),
    {"time", NULL, "show time (default, if the input has it)", NAME(read.metric, METRIC_TIME),
     .letter = 't'},
    {"entries", NULL, "show the number of calls", NAME(read.metric, METRIC_ENTRIES)},
    {"metric", "ID", "show any metric that the input has, such as running, blocked or a perf event",
     STORE(TEXT, read.metric), .alias = "event"},

    HEADING("Part of a run"),
    {"start", "WHEN", "skip what came before so many seconds, or before an eventlog marker",
     STORE(TEXT, read.start)},
    {"end", "WHEN", "skip what came after that", STORE(TEXT, read.end)},
    {"at", "WHEN",
     "show that census (default: the largest) or that run of a trend; also first or last",
     STORE(TEXT, read.at)},
    {"growth", NULL, "compare a heap census, or a run of a trend, with the first", FLAG(growth)},
    {"per-thread", NULL, "give each thread or capability a root frame", FLAG(read.per_thread)},

    HEADING("Filters"),
    {"ignore", "RE", "drop stacks through a match; repeatable", STORE(LIST, filter.ignore)},
    {"hide", "RE", "remove matching frames and give their own cost to the caller; repeatable",
     STORE(LIST, filter.hide)},
    {"hide-runtime", NULL, "drop GC, idle time and the runtime's other costs",
     FLAG(filter.hide_runtime)},
    {"collapse-recursion", NULL, "make one frame of a function that calls itself directly",
     FLAG(filter.collapse_recursion)},
    {"group-by", "WHAT", "make one frame of each run of frames that share this",
     STORE(TEXT, filter.group_by), .choices = group_choice},

    HEADING("Many runs"),
    {"fail-above", "PERCENT",
     "exit 3 if the total, after filters, grew by more; alloc=2 names the metric; repeatable",
     STORE(LIST, budgets)},
    {"trend", NULL, "the FILEs, or a folder's, are runs of one program, oldest first", FLAG(trend)},
    {"batch", "DIR",
     "write an output for each FILE here, and index.html; FILE and BASE may be folders",
     STORE(PATH, batch_folder)},
    {"normalize", NULL, "scale BASE to the same total first", FLAG(normalize)},
    {"negate", NULL, "swap a comparison's colours for growth and shrinkage", FLAG(picture.negate)},

    HEADING("Your source"),
    {"source-root", "DIR", "the modules whose files lie beneath this are yours (default: .)",
     STORE(PATH, project.root)},
    {"embed-source", NULL, "put your lines that lie near costs in the SVG", FLAG(project.embeds)},
    {"source-url", "TEMPLATE", "link your frames to this address, with {file} and {line} filled in",
     STORE(TEXT, project.url)},
    {"user-module", "MODULE", "this module and those under it are yours, as Main is; repeatable",
     STORE(LIST, names.user_modules), .letter = 'u'},

    HEADING("Names"),
    {NULL, NULL, "write Module.label except for your modules (default)",
     SET(names.qualify, QUALIFY_LIBRARIES), .letter = 'q'},
    {NULL, NULL, "always write Module.label", SET(names.qualify, QUALIFY_ALWAYS), .letter = 'Q'},
    {"no-qualified", NULL, "never write the module", SET(names.qualify, QUALIFY_NEVER)},
    {NULL, NULL, "add the source span to names in your modules", SET(names.source, SOURCE_USER),
     .letter = 's'},
    {NULL, NULL, "add the source span to all names", SET(names.source, SOURCE_ALWAYS),
     .letter = 'S'},
    {"no-source", NULL, "add no source span (default)", SET(names.source, SOURCE_NEVER)},
    {"annotations", NULL, "end folded names in _[j], _[k] or _[i] (default)", FLAG(annotations),
     .letter = 'A', .alias = "annot"},
    {"no-annotations", NULL, "leave those out", STORE(FLAG, annotations), .alias = "no-annot"},

    HEADING("Input"),
    {"from", "FORMAT", "read this format, whatever the content looks like",
     STORE(TEXT, format_name), .choices = format_choice},
    {"keep-going", NULL, "draw what a damaged file holds instead of refusing it",
     FLAG(read.keep_going)},
    {"instr-map", "BINARY", "XRay: the program that wrote the log, for its function names",
     STORE(INPUT_PATH, read.instr_map)},
    {"base-instr-map", "BINARY", "XRay: the program that wrote BASE, if it is another build",
     STORE(INPUT_PATH, base_instr_map)},

    HEADING("Picture"),
    {"reverse", NULL, "merge stacks from the leaves", FLAG(picture.layout.reverse)},
    {"inverted", NULL, "draw an icicle, with the root on top", FLAG(picture.layout.inverted)},
    {"title", "TEXT", "the heading (default: the program's name)", STORE(TEXT, picture.title)},
    {"subtitle", "TEXT", "a line under the heading", STORE(TEXT, picture.subtitle)},
    {"width", "PIXELS", "the picture's width (default: 1200)",
     NUMBER(picture.layout.width, 100, 1e6)},
    {"height", "PIXELS", "a frame's height (default: 18)",
     NUMBER(picture.layout.frame_height, 2, 1000)},
    {"scale", "FACTOR", "enlarge a PNG or PDF; 2 suits high-density screens (default: 1)",
     NUMBER(picture.scale, 0.0001, 100)},
    {"minwidth", "WIDTH", "draw no frame narrower than so many pixels, or N% (default: 0.5)",
     STORE(MIN_WIDTH, picture.layout.min_width)},
    {"fonttype", "FONT", "the labels' font (default: monospace)", STORE(TEXT, picture.font)},
    {"fontsize", "PIXELS", "the labels' size (default: 11)",
     NUMBER(picture.layout.font_size, 1, 1000)},
    {"fontwidth", "RATIO", "a character's width over the font's size (default: 0.61)",
     NUMBER(picture.layout.font_width, 0.01, 10)},
    {"countname", "TEXT", "what to call the counts, such as ticks", STORE(TEXT, count_name)},
    {"nametype", "TEXT", "what to call a frame (default: Function:)",
     STORE(TEXT, picture.name_type)},
    {"notes", "TEXT", "a description to store in the SVG", STORE(TEXT, picture.notes)},
    {"total", "COUNT", "the count that fills the width, to give several pictures one scale",
     NUMBER(total, 1e-9, 9e18)},
    {"factor", "NUMBER", "multiply the counts shown by this", NUMBER(factor, 1e-18, 1e18)},
    {"colors", "PALETTE", "the frames' colours", STORE(TEXT, picture.palette), .alias = "color",
     .choices = palette_name},
    {"bgcolors", "COLOR",
     "yellow, blue, green, grey or #rrggbb (default: light or dark, as the reader prefers)",
     STORE(BACKGROUND, picture.background)},
    {"hash", NULL, "choose shades by name (default)", STORE(FLAG, random_colors)},
    {"random", NULL, "choose other shades on every run", FLAG(random_colors)},
    {"cp", NULL, "keep functions' colours between pictures, in ./palette.map", FLAG(keeps_palette)},
    {"nameattr", "FILE", "give functions a title, href, target, class or id",
     STORE(INPUT_PATH, attributes_path)},

    HEADING("Limits of a picture"),
    {"max-nodes", "N", "give the viewer at most this many stacks (default: 1000000)",
     COUNT(picture.max_nodes, 1, 4e9)},
    {"max-functions", "N", "name at most this many functions in a picture (default: 50000)",
     COUNT(max_functions, 1, 4e9)},
    {"max-samples", "N",
     "past about so many timed samples, join those that lie close (default: 150000)",
     COUNT(read.max_samples, 1, 1e9)},

    HEADING("Other"),
    {NULL, NULL, "accepted for stackcollapse-ghc; the report's header decides",
     .kind = OPTION_IGNORED, .letter = 'p'},
    {NULL, NULL, "the same as -p", .kind = OPTION_IGNORED, .letter = 'P'},
    {"encoding", "NAME", "accepted for flamegraph.pl", .kind = OPTION_IGNORED,
     .choices = encoding_choice},
    {"help", NULL, "show this help", FLAG(help), .letter = 'h'},
    {"version", NULL, "show the version", FLAG(version)},
};

const size_t option_count = COUNT_OF(option_table);
