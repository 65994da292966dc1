#include "read/eventlog/markers.h"

#include "base/intern.h"
#include "read/eventlog/scan.h"
#include "read/range.h"
#include "read/replay.h"

enum { MOST_LISTED = 8, LONGEST_LISTED = 60 };

typedef struct {
    Reader *reader;
    ARRAY(uint64_t) starts, ends, ats; /* the times of the markers that match */
    Interner listed;                   /* the first few texts, and one more if there are others */
} Markers;

static bool collect(Reader *reader, void *context) {
    Markers *markers = context;
    const ReadOptions *options = reader->options;
    EventScan scan;
    bool is_open = event_scan_open(&scan, reader, (EventTag[]){EVENT_MARKER}, 1);
    for (Event event; is_open && event_scan_next(&scan, &event);) {
        if (options->start && slice_is(event.payload, options->start))
            ARRAY_PUSH(markers->starts, event.time);
        if (options->end && slice_is(event.payload, options->end))
            ARRAY_PUSH(markers->ends, event.time);
        if (options->at && slice_is(event.payload, options->at))
            ARRAY_PUSH(markers->ats, event.time);
        if (markers->listed.keys.count <= MOST_LISTED)
            intern(&markers->listed, slice_take(event.payload, LONGEST_LISTED), SLICE(""));
    }
    event_scan_close(&scan);
    return !log_failed(reader->log);
}

static bool explain_absence(const Markers *markers, const char *text) {
    size_t count = markers->listed.keys.count;
    Writer list = {0};
    write_text(&list, count ? "it has " : "write markers with Debug.Trace.traceMarkerIO");
    for (size_t i = 0; i < count && i < MOST_LISTED; i++)
        write_format(&list, "%s`%.*s`", i ? ", " : "",
                     SLICE_ARGS(markers->listed.keys.items[i].first));
    write_text(&list, count > MOST_LISTED ? " and more" : "");
    log_record_error(markers->reader->log, input_place(markers->reader->input),
                     "`%s` is neither a number of seconds nor a marker in this eventlog; %.*s",
                     text, SLICE_ARGS(writer_contents(&list)));
    writer_free(&list);
    return false;
}

/* UINT64_MAX if there is none. */
static uint64_t first_from(const uint64_t *times, size_t count, uint64_t earliest) {
    uint64_t first = UINT64_MAX;
    for (size_t i = 0; i < count; i++)
        if (times[i] >= earliest && times[i] < first)
            first = times[i];
    return first;
}

static bool place_range(const Markers *markers, Range *range) {
    const ReadOptions *options = markers->reader->options;
    if (range_is_marker(options->start)) {
        if (!markers->starts.count)
            return explain_absence(markers, options->start);
        range->start = first_from(markers->starts.items, markers->starts.count, 0);
    }
    if (!range_is_marker(options->end))
        return true;
    if (!markers->ends.count)
        return explain_absence(markers, options->end);
    range->end = first_from(markers->ends.items, markers->ends.count, range->start + 1);
    return range->end < UINT64_MAX ||
           READER_ERROR(markers->reader, "no marker `%s` comes after --start, which is at %s",
                        options->end, number_duration((double)range->start).text);
}

static bool place_census(const Markers *markers) {
    Reader *reader = markers->reader;
    const char *text = reader->options->at;
    if (!census_time_is_marker(text))
        return true;
    if (!markers->ats.count)
        return explain_absence(markers, text);
    reader->census_time = first_from(markers->ats.items, markers->ats.count, reader->range.start);
    return (reader->census_time < MAX_COST && reader->census_time <= reader->range.end) ||
           READER_ERROR(reader, "no marker `%s` lies between --start and --end", text);
}

bool eventlog_find_markers(Reader *reader) {
    Markers markers = {.reader = reader};
    bool succeeded = replay_first_pass(reader, collect, &markers) &&
                     place_range(&markers, &reader->range) && place_census(&markers);
    free(markers.starts.items);
    free(markers.ends.items);
    free(markers.ats.items);
    interner_free(&markers.listed);
    return succeeded;
}
