/* Each function's own cost at every census or in every run, as CSV. */
#include "io/csv.h"
#include "report/report.h"
#include "view/figures.h"
#include "view/functions.h"
#include "view/run_steps.h"

enum { SECOND_DECIMALS = 9 };

/* The rows of one census or run. */
typedef struct {
    const Subject *subject;
    Writer *out;
    Writer at;        /* their first field */
    uint64_t *costs;  /* by frame */
    FrameList frames; /* those with cost */
} Rows;

static void add_cost(Rows *rows, FrameId frame, uint64_t cost) {
    if (cost && !rows->costs[frame])
        ARRAY_PUSH(rows->frames, frame);
    rows->costs[frame] += cost;
}

/* Where the filters leave nothing, one row says so. */
static void write_rows(Rows *rows) {
    if (!rows->frames.count)
        ARRAY_PUSH(rows->frames, FRAME_ALL);
    for (const FrameId *frame = rows->frames.items; frame < ARRAY_END(rows->frames); frame++) {
        write_slice(rows->out, writer_contents(&rows->at));
        write_byte(rows->out, ',');
        csv_write_text(rows->out, rows->subject->names->items[*frame].shown);
        write_byte(rows->out, ',');
        write_numeral(rows->out, figure_plain(subject_metric(rows->subject), rows->costs[*frame]));
        write_byte(rows->out, '\n');
        rows->costs[*frame] = 0;
    }
    rows->frames.count = rows->at.size = 0;
}

static void write_censuses(Rows *rows, const Heap *heap) {
    for (Census census = {0}; !rows->out->error && heap_next_census(heap, &census);) {
        write_numeral(&rows->at, number_plain(census.time, SECOND_DECIMALS));
        uint64_t bytes = 0;
        for (const HeapBand *band; (band = census_next_band(&census, heap, &bytes));)
            add_cost(rows, rows->subject->profile->trie.nodes[band->node].frame, bytes);
        write_rows(rows);
    }
    if (!rows->out->error)
        rows->out->error = spool_error(heap->censuses);
}

/* A run that could not be read has no rows. */
static void write_runs(Rows *rows) {
    const Profile *profile = rows->subject->profile;
    RunSteps steps = run_steps_of(profile, subject_metric(rows->subject));
    for (const RunStep *step = steps.items; step < ARRAY_END(steps); step++) {
        Column column = packed_unpack(step->after, profile->trie.count);
        uint64_t *own = functions_own(profile, &column);
        for (FrameId frame = 0; frame < profile->frames.count; frame++)
            add_cost(rows, frame, own[frame]);
        csv_write_text(&rows->at, profile->runs.items[column.run]);
        write_rows(rows);
        free(own);
        column_free(&column);
    }
    free(steps.items);
}

void report_series(const Report *report, Writer *out) {
    const Profile *profile = report->subject->profile;
    Rows rows = {report->subject, out, .costs = NEW_ZEROED(uint64_t, profile->frames.count)};
    write_text(out, "at,name,value\n");
    if (profile->history.count)
        write_runs(&rows);
    else if (profile->heaps.count)
        write_censuses(&rows, &profile->heaps.items[0]);
    writer_free(&rows.at);
    free(rows.costs);
    free(rows.frames.items);
}
