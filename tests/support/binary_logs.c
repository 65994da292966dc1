#include "support/binary_logs.h"

#include "support/scratch.h"

enum { VARIABLE = 0xFFFF, BLOCK_MARKER_SIZE = 24, RECORDS_PER_BUFFER = 5 };

static void write_big(Writer *out, uint64_t value, int size) {
    while (size--)
        write_byte(out, (char)(value >> 8 * size));
}

static void write_little(Writer *out, uint64_t value, int size) {
    write_big(out, __builtin_bswap64(value) >> (64 - 8 * size), size);
}

static const char *save(Writer *out, const char *name) {
    write_bytes(name, writer_contents(out));
    writer_free(out);
    return name;
}

static const struct {
    unsigned tag, size;
} types[] = {{EVENT_FILLER, 3},
             {EVENT_BLOCK, 14},
             {EVENT_RUN_THREAD, 4},
             {EVENT_STOP_THREAD, 6},
             {EVENT_WAKE_THREAD, 4},
             {EVENT_GC_START, 0},
             {EVENT_GC_END, 0},
             {EVENT_GC_STATISTICS, 6},
             {EVENT_SYNC_BEGIN, 0},
             {EVENT_SYNC_END, 0},
             {EVENT_MESSAGE, VARIABLE},
             {EVENT_THREAD_LABEL, VARIABLE},
             {EVENT_MARKER, VARIABLE},
             {EVENT_COST_CENTRE, VARIABLE},
             {EVENT_CENSUS_BEGIN, 8},
             {EVENT_LATE_CENSUS_BEGIN, 16},
             {EVENT_HEAP_PROFILE_BEGIN, VARIABLE},
             {EVENT_LABELLED_HEAP_SAMPLE, VARIABLE},
             {EVENT_HEAP_SAMPLE, VARIABLE},
             {EVENT_TIME_SAMPLE, VARIABLE},
             {EVENT_PROFILE_BEGIN, 8},
             {EVENT_INFO_TABLE, VARIABLE}};

void event_add(EventWriter *log, unsigned tag, uint64_t time, Slice payload, int excess) {
    write_big(&log->open_block, tag, 2);
    write_big(&log->open_block, time, 8);
    for (size_t i = 0; i < COUNT_OF(types); i++)
        if (types[i].tag == tag && types[i].size == VARIABLE)
            write_big(&log->open_block, payload.size + excess, 2);
    write_slice(&log->open_block, payload);
}

static void add_and_free(EventWriter *log, unsigned tag, uint64_t time, Writer *payload) {
    event_add(log, tag, time, writer_contents(payload), 0);
    writer_free(payload);
}

void event_add_centre(EventWriter *log, uint32_t id, const char *label) {
    Writer payload = {0};
    write_big(&payload, id, 4);
    write_text(&payload, label);
    write_slice(&payload, SLICE("\0Main\0Main.hs:1:1\0\0"));
    add_and_free(log, EVENT_COST_CENTRE, 0, &payload);
}

static void write_stack(Writer *payload, const char *stack) {
    write_big(payload, strlen(stack), 1);
    for (size_t i = strlen(stack); i--;)
        write_big(payload, (uint8_t)stack[i], 4);
}

void event_add_sample(EventWriter *log, uint64_t time, uint32_t capability, const char *stack) {
    Writer payload = {0};
    write_big(&payload, capability, 4);
    write_big(&payload, 77, 8); /* the tick's number, which is no weight */
    write_stack(&payload, stack);
    add_and_free(log, EVENT_TIME_SAMPLE, time, &payload);
}

void event_add_heap_sample(EventWriter *log, uint64_t bytes, const char *stack) {
    Writer payload = {0};
    write_byte(&payload, 0);
    write_big(&payload, bytes, 8);
    write_stack(&payload, stack);
    add_and_free(log, EVENT_HEAP_SAMPLE, 0, &payload);
}

void event_end_block(EventWriter *log) {
    event_end_block_of(log, GLOBAL_BUFFER);
}

void event_end_block_of(EventWriter *log, uint16_t capability) {
    write_big(&log->blocks, EVENT_BLOCK, 2);
    write_big(&log->blocks, 0, 8);
    write_big(&log->blocks, BLOCK_MARKER_SIZE + log->open_block.size, 4);
    write_repeated(&log->blocks, '\xFF', 8);
    write_big(&log->blocks, capability, 2);
    write_slice(&log->blocks, writer_contents(&log->open_block));
    log->open_block.size = 0;
}

const char *event_save(EventWriter *log) {
    Writer out = {0};
    write_text(&out, "hdrbhetb");
    for (size_t i = 0; i < COUNT_OF(types); i++) {
        if (log->is_before_8_10 && types[i].tag == EVENT_TIME_SAMPLE)
            continue;
        write_slice(&out, SLICE("etb\0"));
        write_big(&out, types[i].tag << 16 | types[i].size, 4);
        write_slice(&out, SLICE("\0\0\0\4text\0\0\0\1+ete\0"));
    }
    write_text(&out, "hetehdredatb");
    event_add(log, EVENT_PROFILE_BEGIN, 0, SLICE("\0\0\0\0\0\x0F\x42\x40"), 0);
    write_text(&log->open_block, log->is_before_9_2 ? "" : "\xFF\xFF");
    event_end_block(log);
    write_slice(&out, writer_contents(&log->blocks));
    write_text(&out, log->is_before_9_2 ? "\xFF\xFF" : "");
    writer_free(&log->blocks);
    writer_free(&log->open_block);
    return save(&out, "in.eventlog");
}

/* Unused bytes hold garbage in real logs. */
static void write_garbage(Writer *out, size_t size) {
    write_repeated(out, '\xA5', size);
}

static Writer xray_header(unsigned version, unsigned type, uint64_t ticks_per_second) {
    Writer out = {0};
    write_little(&out, type << 16 | version, 4);
    write_garbage(&out, 4);
    write_little(&out, ticks_per_second, 8);
    write_garbage(&out, 16);
    return out;
}

const char *xray_save_basic(const ThreadRecord *records, size_t count, uint64_t ticks_per_second) {
    Writer out = xray_header(3, 0, ticks_per_second);
    for (const ThreadRecord *at = records; at < records + count; at++) {
        write_little(&out, (uint64_t)at->record.function << 32 | at->record.kind << 24, 8);
        write_little(&out, at->record.clock, 8);
        write_little(&out, at->thread, 4);
        write_garbage(&out, 12);
        if (at->record.kind == XRAY_ENTER_WITH_ARGUMENT) {
            write_little(&out, 1, 2);
            write_garbage(&out, 30);
        }
    }
    return save(&out, "basic.xray");
}

static void write_metadata(Writer *out, unsigned kind, size_t skipped, uint64_t value) {
    write_little(out, kind << 1 | 1, 1);
    write_garbage(out, skipped);
    write_little(out, value, 8);
    write_garbage(out, 7 - skipped);
}

static void write_ring_record(Writer *out, XrayRecord record, uint64_t delta) {
    if (delta > UINT32_MAX) {
        write_metadata(out, 3, 0, record.clock);
        delta = 0;
    } else if (delta % 3 == 0) { /* a custom event of odd size takes part of the delta */
        write_metadata(out, 5, 0, delta / 3 << 32 | 3);
        write_text(out, "odd");
        delta -= delta / 3;
    }
    write_little(out, delta << 32 | record.function << 4 | record.kind << 1, 8);
    if (record.kind == XRAY_ENTER_WITH_ARGUMENT)
        write_metadata(out, 6, 0, 42);
}

/* Gives the number of records that it took. */
static size_t write_buffer(Writer *out, const ThreadRecord *records, size_t count) {
    Writer body = {0};
    write_metadata(&body, 0, 0, records->thread);
    write_metadata(&body, 4, 0, 1);
    write_metadata(&body, 9, 0, 1);
    write_metadata(&body, 2, 2, records->record.clock);
    size_t taken = 0;
    for (; taken < count && taken < RECORDS_PER_BUFFER && records[taken].thread == records->thread;
         taken++)
        write_ring_record(&body, records[taken].record,
                          taken ? records[taken].record.clock - records[taken - 1].record.clock
                                : 0);
    write_metadata(out, 7, 0, body.size);
    write_slice(out, writer_contents(&body));
    writer_free(&body);
    return taken;
}

const char *xray_save_ring(const ThreadRecord *records, size_t count, size_t turn) {
    Writer out = xray_header(5, 1, 1000000000);
    Writer oldest = {0};
    for (size_t done = 0, buffer = 0; done < count; buffer++)
        done += write_buffer(buffer < turn ? &oldest : &out, records + done, count - done);
    write_slice(&out, writer_contents(&oldest));
    writer_free(&oldest);
    return save(&out, "ring.xray");
}
