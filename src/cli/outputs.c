#include "cli/outputs.h"

#include "cli/files/destination.h"
#include "cli/files/palette_map.h"
#include "render/export.h"
#include "render/preview.h"
#include "render/svg.h"
#include "view/figures.h"

#include <strings.h>
#include <unistd.h>

static bool draw_svg(const Picture *picture, Writer *out, Log *log) {
    (void)log;
    svg_write(picture, SVG_INTERACTIVE, out);
    return true;
}

static const Output outputs[] = {
    {"svg", "svg", .draw = draw_svg},
    {"png", "png", .draw = export_png},
    {"pdf", "pdf", .draw = export_pdf},
    {"folded", "folded", .report = report_folded},
    {"flat", "txt", .report = report_flat},
    {"graph", "txt", .report = report_graph},
    {"fractal", "txt", .report = report_fractal},
    {"stacks", "txt", .report = report_stacks},
    {"callers", "txt", .report = report_callers, .refuses_comparison = true},
    {"source", "txt", .report = report_source, .quotes_source = true},
    {"markdown", "md", .report = report_markdown},
    {"json", "json", .report = report_json},
    {"csv", "csv", .report = report_csv},
    {"series", "csv", .report = report_series, .refuses_comparison = true},
    {"dot", "dot", .report = report_dot, .refuses_comparison = true},
    {"callgrind", "callgrind", .report = report_callgrind},
    {"trace", "json", .report = report_trace, .needs_order = true},
};

const Output *output_at(size_t index) {
    return index < COUNT_OF(outputs) ? &outputs[index] : NULL;
}

const Output *output_find(const char *word) {
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        if (strcasecmp(word, outputs[i].name) == 0 || strcasecmp(word, outputs[i].extension) == 0)
            return &outputs[i];
    return NULL;
}

/* --total is in the units that are shown, as --factor leaves them. */
static uint64_t stored_whole(const Options *options, const Subject *subject, Log *log) {
    double whole = options->total / figure_scale(subject_metric(subject)) + 0.5;
    if (options->total > 0 && whole < (double)subject_total(subject)) {
        log_warning(log, NOWHERE, "--total is ignored, since it is less than the profile's own %s",
                    figure_grouped(subject_metric(subject), subject_total(subject)).text);
        return 0;
    }
    return whole < (double)MAX_COST ? (uint64_t)whole : MAX_COST;
}

/* Draws the output if it is a picture, and the preview unless that is NULL. */
static bool write_pictures(const Options *options, const Subject *subject, Writer *out,
                           Writer *preview, Log *log) {
    PictureOptions settings = options->picture;
    settings.layout.whole = stored_whole(options, subject, log);
    Picture picture = picture_build(subject, &settings);
    bool succeeded = (!options->keeps_palette || palette_map_apply(&picture, log)) &&
                     (!options->output->draw || options->output->draw(&picture, out, log));
    if (preview)
        preview_write(&picture, preview);
    picture_free(&picture);
    return succeeded;
}

static bool welcomes_color(const Writer *out) {
    const char *refusal = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    return isatty(out->file) && !(refusal && *refusal) &&
           !(terminal && strcmp(terminal, "dumb") == 0);
}

static bool write_report(const Options *options, const Subject *subject, Writer *out) {
    Report report = {.subject = subject,
                     .top = options->top,
                     .color = welcomes_color(out),
                     .reverse = options->picture.layout.reverse,
                     .in_order = options->picture.layout.chart,
                     .annotations = options->annotations};
    options->output->report(&report, out);
    return true;
}

/* A chart or a tree of text climbs every stack to its root. Only a recursion tens of thousands of
 * frames deep, with cost at every level, makes that slow. */
static bool check_reversal(const Options *options, const Subject *subject, Log *log) {
    enum { ORDINARY_DEPTH = 1000, MOST_FURTHER_STEPS = 20000000 };
    const Output *output = options->output;
    bool climbs = options->read.wants_order || output->report == report_graph ||
                  output->report == report_fractal;
    if (!options->picture.layout.reverse || !climbs)
        return true;
    uint32_t *depths = trie_depths(&subject->profile->trie);
    uint64_t steps = 0;
    for (size_t node = 0; node < subject->profile->trie.count; node++)
        if (depths[node] > ORDINARY_DEPTH &&
            (subject->column->own[node] || (subject->base && subject->base->own[node])))
            steps += depths[node] - ORDINARY_DEPTH;
    free(depths);
    return steps <= MOST_FURTHER_STEPS ||
           LOG_ERROR(log, NOWHERE,
                     "the stacks are too deep to reverse in this output; shorten them with "
                     "--collapse-recursion or --hide, or draw the reversed flame graph");
}

bool output_write(const Options *options, const Subject *subject, const char *path, Writer *preview,
                  Log *log) {
    if (!check_reversal(options, subject, log))
        return false;
    Destination destination;
    Writer *out = &destination.writer;
    bool needs_picture = options->output->draw || preview;
    bool succeeded = destination_open(&destination, path, log) &&
                     (!needs_picture || write_pictures(options, subject, out, preview, log)) &&
                     (!options->output->report || write_report(options, subject, out)) &&
                     destination_commit(&destination, log);
    destination_close(&destination);
    return succeeded;
}
