#include "layout/overview.h"

#include "base/sort.h"
#include "base/utf8.h"

enum { PIXELS_PER_RUN_NAME = 84 };
enum { FEWEST_PIXELS_PER_MARKER_PAIR = 6, MARKER_PADDING = 10, FURTHEST_SHIFT = 100 };

/* A key takes this share of the width, in a picture that is wide enough for one. */
static const double key_share = 0.33;
enum { NARROWEST_KEY = 150, WIDEST_KEY = 420 };

/* Leaves room above the peak. */
static const double headroom = 1.08;

/* A flow's highest fiftieth may rise this far above the rest. */
enum { BURST_DIVISOR = 50 };
static const double burst_room = 1.25;

static bool is_of_runs(const Overview *overview) {
    return overview->strips.items[0].series.kind == SERIES_RUNS;
}

double overview_x(const Overview *overview, uint64_t position) {
    double offset = (double)position - (double)overview->extent.start + 0.5 * is_of_runs(overview);
    return LAYOUT_MARGIN +
           offset / (double)(overview->extent.end - overview->extent.start) * overview->width;
}

/* A level and a flow explain each other, and so do running and waiting. */
const Metric *overview_companion(const Subject *subject) {
    const Profile *profile = subject->profile;
    const Metric *shown = subject_metric(subject);
    SeriesKind kind = series_kind(profile, shown);
    for (size_t i = 0; kind != SERIES_RUNS && i < profile->metrics.count; i++) {
        const Metric *other = profile->metrics.items[i];
        SeriesKind others = other == shown ? SERIES_NONE : series_kind(profile, other);
        bool is_waiting = other->has_bands && metric_is(shown, METRIC_RUNNING);
        if (others != SERIES_NONE && (others != kind || is_waiting))
            return other;
    }
    return NULL;
}

/* One burst is cut off, or it would flatten all the rest. */
static double ceiling_of_flow(const Series *series, double peak) {
    size_t count = series->positions.count;
    Keyed *totals = NEW_ARRAY(Keyed, count);
    for (size_t point = 0; point < count; point++)
        totals[point] = (Keyed){(uint64_t)(series_total(series, point) / peak * UINT32_MAX)};
    sort_keyed(totals, count);
    size_t highest_usual = count - 1 - count / BURST_DIVISOR;
    double usual = (double)totals[highest_usual].key / UINT32_MAX;
    free(totals);
    return usual > 0 && usual * burst_room < 1 ? peak * usual * burst_room : peak;
}

static void add_strip(Overview *overview, const Metric *metric, Series series, double height) {
    Strip strip = {metric, series, overview->bottom, height};
    strip.y += overview->strips.count ? OVERVIEW_STRIP_GAP : 0;
    for (size_t point = 0; point < series.positions.count; point++)
        if (series_total(&series, point) > strip.peak)
            strip.peak = series_total(&series, point);
    strip.ceiling = strip.peak > 0 ? strip.peak * headroom : 1;
    if (strip.peak > 0 && series.kind == SERIES_FLOW)
        strip.ceiling = ceiling_of_flow(&series, strip.peak);
    overview->bottom = strip.y + height;
    ARRAY_PUSH(overview->strips, strip);
}

static Series series_for(const Overview *overview, const Profile *profile, const Metric *metric,
                         Banding banding) {
    double points = overview->width /
                    (series_kind(profile, metric) == SERIES_FLOW ? OVERVIEW_PIXELS_PER_SLICE : 1);
    return series_build(profile, metric, banding, overview->extent, (size_t)points + 1);
}

static void add_strips(Overview *overview, const Subject *subject, OverviewOptions options) {
    const Profile *profile = subject->profile;
    const Metric *metric = subject_metric(subject);
    add_strip(overview, metric, series_for(overview, profile, metric, options.main),
              overview->key_width > 0 || metric->is_level ? OVERVIEW_KEYED_HEIGHT
                                                          : OVERVIEW_FLOW_HEIGHT);
    const Metric *companion = overview_companion(subject);
    if (companion)
        add_strip(overview, companion, series_for(overview, profile, companion, options.companions),
                  OVERVIEW_COMPANION_HEIGHT);
    Series sizes = series_of_readings(&profile->heap_sizes, overview->extent);
    if (sizes.positions.count > 1 && !is_of_runs(overview))
        add_strip(overview, NULL, sizes, OVERVIEW_COMPANION_HEIGHT);
    else
        series_free(&sizes);
}

static bool is_in_view(const Overview *overview, const Marker *marker) {
    return marker->time >= overview->extent.start && marker->time <= overview->extent.end;
}

static bool has_markers(const Overview *overview, const Profile *profile) {
    for (size_t i = 0; i < profile->markers.count; i++)
        if (is_in_view(overview, &profile->markers.items[i]))
            return true;
    return false;
}

static double spare_room(const Tag *marker) {
    return marker->room - (double)utf8_cells(marker->text) * OVERVIEW_CELL_WIDTH - MARKER_PADDING;
}

/* A short phase's name takes what it lacks from the next, if that can spare it. */
static void share_room(Tags *markers) {
    for (size_t i = 1; i < markers->count; i++) {
        Tag *marker = &markers->items[i];
        double lack = -spare_room(marker - 1);
        if (lack <= 0 || lack > FURTHEST_SHIFT || lack > spare_room(marker))
            continue;
        marker[-1].room += lack;
        marker->room -= lack;
        marker->shift = lack;
    }
}

/* A marker's name has the room up to the next. In a crowd, it replaces the one before. */
static void place_markers(Overview *overview, const Profile *profile) {
    Tags *placed = &overview->markers;
    double right = LAYOUT_MARGIN + overview->width;
    for (const Marker *marker = profile->markers.items; marker < ARRAY_END(profile->markers);
         marker++) {
        if (!is_in_view(overview, marker))
            continue;
        double x = overview_x(overview, marker->time);
        if (placed->count > 1 &&
            x - placed->items[placed->count - 2].x < FEWEST_PIXELS_PER_MARKER_PAIR) {
            ARRAY_LAST(*placed).text = marker->text;
            continue;
        }
        if (placed->count)
            ARRAY_LAST(*placed).room = x - ARRAY_LAST(*placed).x;
        ARRAY_PUSH(*placed, (Tag){x, right + overview->key_width - x, marker->text});
    }
    share_room(placed);
}

/* Counting back from the last, which is always named. */
static void place_run_names(Overview *overview, const Profile *profile) {
    double run_width = overview->width / (double)profile->runs.count;
    size_t stride = (size_t)(PIXELS_PER_RUN_NAME / run_width);
    stride += stride == 0 || (double)stride * run_width < PIXELS_PER_RUN_NAME * 0.8;
    for (size_t run = (profile->runs.count - 1) % stride; run < profile->runs.count; run += stride)
        ARRAY_PUSH(overview->run_names, (Tag){overview_x(overview, run), run_width * (double)stride,
                                              profile->runs.items[run]});
}

/* A flow's own extent is that of its chart. A level has only moments, so it takes in the rest. */
static Range choose_extent(const Subject *subject) {
    const Profile *profile = subject->profile;
    const Metric *metric = subject_metric(subject);
    Range extent = series_extent(profile, metric);
    if (series_kind(profile, metric) != SERIES_LEVEL)
        return extent;
    const Metric *companion = overview_companion(subject);
    if (companion)
        extent = range_join(extent, series_extent(profile, companion));
    for (size_t i = 0; i < profile->markers.count; i++)
        extent = range_join(
            extent, (Range){profile->markers.items[i].time, profile->markers.items[i].time});
    return extent;
}

Overview overview_lay_out(const Subject *subject, OverviewOptions options, double graph_width) {
    const Profile *profile = subject->profile;
    if (series_kind(profile, subject_metric(subject)) == SERIES_NONE)
        return (Overview){0};
    Overview overview = {.extent = choose_extent(subject)};
    if (overview.extent.start >= overview.extent.end)
        return (Overview){0};
    double key_width = graph_width * key_share < WIDEST_KEY ? graph_width * key_share : WIDEST_KEY;
    overview.key_width = options.has_key && key_width >= NARROWEST_KEY ? key_width : 0;
    overview.width = graph_width - overview.key_width;
    overview.bottom = has_markers(&overview, profile) ? OVERVIEW_MARKER_HEIGHT : 0;
    add_strips(&overview, subject, options);
    place_markers(&overview, profile);
    bool shares_axis = options.is_above_chart && overview.key_width == 0;
    if (is_of_runs(&overview))
        place_run_names(&overview, profile);
    else if (!shares_axis)
        overview.axis =
            axis_marks(overview.extent.start, overview.extent.end - overview.extent.start,
                       (size_t)(overview.width / PIXELS_PER_AXIS_MARK));
    overview.height = overview.bottom + (shares_axis ? 2 : OVERVIEW_AXIS_HEIGHT);
    return overview;
}

void overview_free(Overview *overview) {
    for (size_t i = 0; i < overview->strips.count; i++)
        series_free(&overview->strips.items[i].series);
    free(overview->strips.items);
    free(overview->markers.items);
    free(overview->axis.items);
    free(overview->run_names.items);
    *overview = (Overview){0};
}
