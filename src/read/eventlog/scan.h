/* The container of a GHC eventlog: a table of the sizes of events, and then blocks of events. */
#pragma once

#include "base/bytes.h"
#include "read/reader.h"

#define EVENTLOG_SIGNATURE "hdrb"

typedef enum {
    EVENT_RUN_THREAD = 1,
    EVENT_STOP_THREAD = 2,
    EVENT_WAKE_THREAD = 8,
    EVENT_GC_START = 9,
    EVENT_GC_END = 10,
    EVENT_BLOCK = 18,
    EVENT_MESSAGE = 19,
    EVENT_PROGRAM_ARGUMENTS = 30,
    EVENT_THREAD_LABEL = 44,
    EVENT_HEAP_SIZE = 50,
    EVENT_GC_STATISTICS = 53,
    EVENT_MARKER = 58,
    EVENT_HEAP_PROFILE_BEGIN = 160,
    EVENT_COST_CENTRE = 161,
    EVENT_CENSUS_BEGIN = 162,
    EVENT_HEAP_SAMPLE = 163,
    EVENT_LABELLED_HEAP_SAMPLE = 164,
    EVENT_CENSUS_END = 165,
    EVENT_LATE_CENSUS_BEGIN = 166,
    EVENT_TIME_SAMPLE = 167,
    EVENT_PROFILE_BEGIN = 168,
    EVENT_INFO_TABLE = 169,
    EVENT_SYNC_BEGIN = 202,
    EVENT_SYNC_END = 203,
    EVENT_TICKY_COUNTER = 210,
    EVENT_TICKY_SAMPLE = 211,
    EVENT_END_OF_DATA = 0xFFFF,
} EventTag;

typedef struct {
    EventTag tag;
    uint64_t time; /* nanoseconds from the start of the run */
    Slice payload; /* valid until the next event */
} Event;

enum { TAG_SIZE = 2, TIME_SIZE = 8, LENGTH_SIZE = 2, VARIABLE_SIZE = 0xFFFF };

/* Whose block it is, if it is no capability's. */
enum { GLOBAL_BUFFER = 0xFFFF };

typedef struct {
    uint16_t size;
    uint8_t plain_size; /* of the whole event, if it is fixed, small and only to be passed over */
    bool is_listed : 1;
    bool is_wanted : 1;
} EventType;

/* Is shown every event in the capabilities' blocks, wanted or not, several at a time. */
typedef struct {
    void (*see)(void *context, uint16_t capability, uint64_t offset, Slice events);
    void *context;
} EventWatcher;

typedef struct {
    Reader *reader;
    EventType *types;      /* by tag */
    EventWatcher watcher;  /* may be set once the scan is open */
    uint16_t capability;   /* of the latest block */
    uint64_t event_offset; /* of the latest event */
    uint64_t block_end;    /* the offset after the latest block */
    bool is_over;
    bool stops_early; /* it is over, and its end mark was not there */
} EventScan;

/* Reads the table. Only the `wanted` events will be given. Close the scan even if this fails. */
bool event_scan_open(EventScan *scan, Reader *reader, const EventTag *wanted, size_t wanted_count);
void event_scan_close(EventScan *scan);

/* Adds to the events that will be given. */
void event_scan_want(EventScan *scan, const EventTag *wanted, size_t wanted_count);

/* Gives no more of these. */
void event_scan_pass_over(EventScan *scan, EventTag tag);

/* Whether the runtime that wrote the log knew such events, whether or not it wrote any. */
bool event_scan_lists(const EventScan *scan, EventTag tag);

/* False at the end, and after a failure, which is in the log. */
bool event_scan_next(EventScan *scan, Event *event);

/* Reports that the latest event is corrupt. If that is forgiven the scan resumes at the next
 * block, and otherwise it is over. */
void event_scan_reject(EventScan *scan, const char *fault);

/* Removes the event that `*bytes` starts with. False if it is not whole, or of no known type. */
static inline bool event_shift(const EventScan *scan, Slice *bytes, Event *event) {
    size_t header_size = TAG_SIZE + TIME_SIZE;
    if (bytes->size < header_size)
        return false;
    EventTag tag = big_16(bytes->data);
    size_t size = scan->types[tag].size;
    if (size == VARIABLE_SIZE) {
        header_size += LENGTH_SIZE;
        size = bytes->size < header_size ? 0 : big_16(bytes->data + TAG_SIZE + TIME_SIZE);
    }
    if (!scan->types[tag].is_listed || bytes->size < header_size + size)
        return false;
    *event = (Event){tag, big_64(bytes->data + TAG_SIZE), {bytes->data + header_size, size}};
    *bytes = (Slice){slice_end(event->payload), bytes->size - header_size - size};
    return true;
}
