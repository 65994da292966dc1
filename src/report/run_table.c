#include "report/run_table.h"

#include "report/markdown_text.h"
#include "view/cause.h"
#include "view/figures.h"
#include "view/noise.h"
#include "view/run_steps.h"

/* A step of less than one part in so many reads 0.0%, and needs no explaining. */
enum { LEAST_EXPLAINED = 2000 };

static void write_figure(Writer *out, Numeral figure) {
    markdown_write_figure(out, numeral_slice(&figure));
}

static void write_change(Writer *out, uint64_t before, uint64_t after) {
    write_figure(out, before == after ? numeral_of("0") : figure_relative_change(before, after));
}

static void write_explanation(Writer *out, const Subject *comparison, const Captions *captions) {
    static const char *const caveats[] = {
        [NOISE_SAMPLING] = "within sampling noise", [NOISE_MACHINE] = "likely noise"};
    uint64_t before = subject_base_total(comparison);
    bool is_notable = figure_distance(before, subject_total(comparison)) > before / LEAST_EXPLAINED;
    Renames renames = renames_find(comparison);
    Noise noise = noise_of(comparison);
    if (is_notable && noise != NOISE_NONE) {
        write_text(out, caveats[noise]);
    } else if (is_notable) {
        FrameId cause = cause_of_change(comparison, &renames);
        markdown_write_function(out, comparison, cause, captions->items[cause]);
    }
    write_text(out, is_notable && renames.count ? "; " : "");
    markdown_write_renames(out, &renames, captions->items);
    free(renames.items);
}

static void write_step(Writer *out, const Subject *trend, RunStep step, uint64_t first,
                       const Captions *captions) {
    uint64_t total = step.after->head.total;
    write_figure(out, figure_human(subject_metric(trend), total));
    if (!step.before) {
        write_text(out, " | | | ");
        return;
    }
    write_change(out, first, total);
    write_change(out, step.before->head.total, total);
    write_text(out, " | ");
    OpenStep open;
    write_explanation(out, run_step_open(&open, trend, step), captions);
    run_step_close(&open);
}

void run_table_write(Writer *out, const Subject *trend, const Captions *captions) {
    const Profile *profile = trend->profile;
    write_text(out, "\n| Run | ");
    write_escaped(out, slice_of(subject_metric(trend)->title), &markdown_escapes);
    write_text(out, " | Since the first | RunStep | Behind the step |\n|:--|--:|--:|--:|:--|\n");
    RunSteps steps = run_steps_of(profile, subject_metric(trend));
    const RunStep *step = steps.items;
    for (RunId run = 0; run < profile->runs.count; run++) {
        write_text(out, "| ");
        markdown_write_code(out, profile->runs.items[run]);
        if (step < ARRAY_END(steps) && step->after->head.run == run)
            write_step(out, trend, *step++, steps.items[0].after->head.total, captions);
        else
            write_text(out, " | | | | could not be read");
        write_text(out, " |\n");
    }
    free(steps.items);
}
