#include "support/scheduler_log.h"

#include <criterion/criterion.h>

static uint64_t shift_number(Slice *line) {
    uint64_t number = 0;
    cr_assert(number_parse(slice_shift_word(line), &number));
    return number;
}

static void shift_field(Slice *line, int size, Writer *payload) {
    uint64_t number = shift_number(line);
    while (size--)
        write_byte(payload, (char)(number >> 8 * size));
}

static void add_event(EventWriter *log, Slice line) {
    static const struct {
        const char *word;
        EventTag tag;
        int sizes[2];
    } kinds[] = {
        {"run", EVENT_RUN_THREAD, {4}},   {"stop", EVENT_STOP_THREAD, {4, 2}},
        {"wake", EVENT_WAKE_THREAD, {4}}, {"label", EVENT_THREAD_LABEL, {4}},
        {"gc", EVENT_GC_START},           {"end", EVENT_GC_END},
        {"sync", EVENT_SYNC_BEGIN},       {"synced", EVENT_SYNC_END},
        {"say", EVENT_MESSAGE},           {"generation", EVENT_GC_STATISTICS, {6}},
        {"mark", EVENT_MARKER},
    };
    uint64_t time = shift_number(&line);
    Slice word = slice_shift_word(&line);
    size_t kind = 0;
    while (kind + 1 < COUNT_OF(kinds) && !slice_is(word, kinds[kind].word))
        kind++;
    cr_assert(slice_is(word, kinds[kind].word));
    Writer payload = {0};
    for (size_t i = 0; i < 2 && kinds[kind].sizes[i]; i++)
        shift_field(&line, kinds[kind].sizes[i], &payload);
    write_slice(&payload, line);
    event_add(log, kinds[kind].tag, time, writer_contents(&payload), 0);
    writer_free(&payload);
}

void scheduler_add(EventWriter *log, const char *script) {
    for (Slice rest = slice_of(script); rest.size;) {
        Slice line = slice_trim(slice_split(&rest, ';'));
        if (slice_starts_with(line, "block")) {
            slice_shift_word(&line);
            event_end_block_of(log, line.size ? (uint16_t)shift_number(&line) : GLOBAL_BUFFER);
        } else if (line.size) {
            add_event(log, line);
        }
    }
}

const char *scheduler_save(const char *script) {
    EventWriter log = {0};
    scheduler_add(&log, script);
    return event_save(&log);
}
