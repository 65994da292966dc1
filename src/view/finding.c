#include "view/finding.h"

#include "base/utf8.h"
#include "view/cause.h"
#include "view/figures.h"
#include "view/noise.h"

#include <math.h>

/* GC that takes less than this part of the time is no news. */
enum { NOTABLE_DIVISOR = 10 };

/* Nor is a change of less than this part of the earlier total. */
enum { NOTABLE_CHANGE_DIVISOR = 100 };

enum { LONGEST_NAME = 200 };

/* A busy machine delays some ticks, so even full lanes fall a little short of the elapsed time. */
static const double lane_tolerance = 0.1;

typedef struct {
    size_t count;
    double elapsed; /* nanoseconds from their first sample to their last */
} Lanes;

static Lanes lanes_of(const Subject *subject) {
    const Profile *profile = subject->profile;
    Range range = NO_TIME;
    size_t count = 0;
    for (const Track *track = profile->tracks.items; track < ARRAY_END(profile->tracks); track++) {
        if (track->metric != subject_metric(subject) || !track->samples.count ||
            track->timing == TIMING_NONE || track->timing == TIMING_RUN)
            continue;
        count++;
        range = range_join(range,
                           (Range){track->samples.items[0].start, ARRAY_LAST(track->samples).end});
    }
    return (Lanes){count, count ? (double)(range.end - range.start) : 0};
}

/* GHC samples every capability at every tick, and a collection stops them all, so its share of
 * their sum is its share of the elapsed time. That does not hold of lanes with gaps. */
static void write_whole(Writer *out, const Subject *subject) {
    const Metric *metric = subject_metric(subject);
    Lanes lanes = lanes_of(subject);
    double total = (double)subject_total(subject) * metric->amount;
    double filled = lanes.elapsed > 0 ? total / lanes.elapsed : 0;
    if (lanes.count > 1 && fabs(filled / (double)lanes.count - 1) < lane_tolerance) {
        write_numeral(out, number_duration(lanes.elapsed));
        return;
    }
    write_numeral(out, figure_human(metric, subject_total(subject)));
    if (filled > 1 + lane_tolerance)
        write_text(out, ", summed over threads");
}

static void write_collectors_share(Writer *out, const Subject *subject) {
    const Profile *profile = subject->profile;
    const Metric *metric = subject_metric(subject);
    if (metric->quantity != QUANTITY_TIME || subject->column->omits_runtime)
        return;
    uint64_t cost = 0;
    for (size_t node = 0; node < profile->trie.count; node++)
        if (subject->column->own[node] &&
            frame_is_collector(&profile->frames.items[profile->trie.nodes[node].frame]))
            cost += subject->column->own[node];
    if (!cost || cost < subject_total(subject) / NOTABLE_DIVISOR)
        return;
    write_format(out, "GC took %s of ", number_percent(cost, subject_total(subject), 0).text);
    write_whole(out, subject);
}

static void write_cause(Writer *out, const Subject *comparison) {
    uint64_t before = subject_base_total(comparison);
    uint64_t after = subject_total(comparison);
    if (figure_distance(before, after) <= before / NOTABLE_CHANGE_DIVISOR ||
        noise_of(comparison) != NOISE_NONE)
        return;
    Renames renames = renames_find(comparison);
    FrameId cause = cause_of_change(comparison, &renames);
    free(renames.items);
    if (cause > FRAME_TOO_SMALL)
        write_format(
            out, "The largest %s is in %.*s", after > before ? "rise" : "fall",
            SLICE_ARGS(utf8_take_cells(comparison->names->items[cause].shown, LONGEST_NAME)));
}

void finding_write(Writer *out, const Subject *subject) {
    const Profile *profile = subject->profile;
    size_t start = out->size;
    for (const Notice *notice = profile->notices.items; notice < ARRAY_END(profile->notices);
         notice++)
        if (notice->is_finding && subject_shows_notice(subject, notice))
            write_format(out, "%s%s", out->size > start ? " " : "", notice->text.data);
    if (out->size == start)
        (subject->base ? write_cause : write_collectors_share)(out, subject);
}
