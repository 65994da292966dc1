#include "read/eventlog/ticky_events.h"

#include "base/bytes.h"
#include "base/number.h"

enum { ID_SIZE = 8, ARGUMENTS_AT = 10, ENTRIES_AT = 8, BYTES_AT = 16, SAMPLE_SIZE = 32 };

static TickyTally *tally_of(TickyEvents *ticky, Slice payload) {
    uint32_t id = intern(&ticky->ids, slice_take(payload, ID_SIZE), SLICE(""));
    if (id == ticky->tallies.count)
        ARRAY_PUSH(ticky->tallies, (TickyTally){0});
    return &ticky->tallies.items[id];
}

static bool read_definition(TickyEvents *ticky, const Event *event) {
    Slice payload = event->payload;
    ticky->end = ticky->end ? ticky->end : event->time;
    Slice strings = slice_drop(payload, ARGUMENTS_AT);
    slice_split(&strings, '\0');
    Slice name = slice_split(&strings, '\0');
    if (name.size)
        tally_of(ticky, payload)->name = arena_copy(&ticky->storage, name);
    return name.size;
}

/* A sample counts what happened since the one before. */
static bool read_sample(TickyEvents *ticky, const Event *event) {
    if (event->payload.size < SAMPLE_SIZE)
        return false;
    ticky->has_samples = true;
    ticky->last_sample = event->time > ticky->last_sample ? event->time : ticky->last_sample;
    if (!recorder_wants(ticky->recorder, event->time))
        return true;
    TickyCost *sum = &tally_of(ticky, event->payload)->cost;
    TickyCost more = {big_64(event->payload.data + ENTRIES_AT),
                      big_64(event->payload.data + BYTES_AT)};
    if (more.entries > MAX_COST - sum->entries || more.bytes > MAX_COST - sum->bytes)
        return false;
    *sum = (TickyCost){sum->entries + more.entries, sum->bytes + more.bytes};
    return true;
}

bool ticky_events_read(TickyEvents *ticky, const Event *event) {
    return event->tag == EVENT_TICKY_SAMPLE ? read_sample(ticky, event)
                                            : read_definition(ticky, event);
}

static void notice_last_sample(const TickyEvents *ticky, const char *metric_id) {
    Profile *profile = ticky->recorder->reader->profile;
    const Metric *metric = profile_metric(profile, metric_id);
    Numeral last = number_duration((double)ticky->last_sample);
    if (ticky->end > ticky->last_sample)
        profile_notice_about(
            profile, metric,
            "The last %s of the run is not counted: the last sample is at %s of %s.",
            number_percent(ticky->end - ticky->last_sample, ticky->end, 1).text, last.text,
            number_duration((double)ticky->end).text);
    else
        profile_notice_about(profile, metric,
                             "What ran after the last sample, at %s, is not counted.", last.text);
}

bool ticky_events_place(const TickyEvents *ticky) {
    if (!ticky->has_samples)
        return true;
    Reader *reader = ticky->recorder->reader;
    Counters counters = {reader};
    size_t unnamed = 0;
    for (size_t i = 0; i < ticky->tallies.count; i++) {
        const TickyTally *tally = &ticky->tallies.items[i];
        if (!counters_add(&counters, tally->name, tally->cost))
            unnamed += counters_add(&counters, SLICE("(unnamed counter){v}"), tally->cost);
    }
    bool succeeded =
        (!unnamed || reader_damage(reader, input_place(reader->input),
                                   "the eventlog does not name %zu of its ticky counters; names "
                                   "come at the end, so let the program finish",
                                   unnamed)) &&
        counters_place(&counters);
    counters_free(&counters);
    if (succeeded) {
        notice_last_sample(ticky, METRIC_ALLOC);
        notice_last_sample(ticky, METRIC_ENTRIES);
    }
    return succeeded;
}

void ticky_events_free(TickyEvents *ticky) {
    interner_free(&ticky->ids);
    free(ticky->tallies.items);
    arena_free(&ticky->storage);
}
