/* The container of a GHC eventlog: a table of the sizes of events, and then blocks of events. */
#pragma once

#include "read/reader.h"

#define EVENTLOG_SIGNATURE "hdrb"

typedef enum {
    EVENT_BLOCK = 18,
    EVENT_PROGRAM_ARGUMENTS = 30,
    EVENT_HEAP_SIZE = 50,
    EVENT_MARKER = 58,
    EVENT_COST_CENTRE = 161,
    EVENT_CENSUS_BEGIN = 162,
    EVENT_HEAP_SAMPLE = 163,
    EVENT_TIME_SAMPLE = 167,
    EVENT_PROFILE_BEGIN = 168,
    EVENT_INFO_TABLE = 169,
    EVENT_END_OF_DATA = 0xFFFF,
} EventTag;

typedef struct {
    EventTag tag;
    uint64_t time; /* nanoseconds from the start of the run */
    Slice payload; /* valid until the next event */
} Event;

typedef struct {
    Reader *reader;
    struct EventType *types; /* by tag */
    uint64_t event_offset;   /* of the latest event */
    uint64_t block_end;      /* the offset after the latest block */
    bool is_over;
    bool stops_early; /* it is over, and its end mark was not there */
} EventScan;

/* Reads the table. Only the `wanted` events will be given. Close the scan even if this fails. */
bool event_scan_open(EventScan *scan, Reader *reader, const EventTag *wanted, size_t wanted_count);
void event_scan_close(EventScan *scan);

/* Whether the runtime that wrote the log knew such events, whether or not it wrote any. */
bool event_scan_lists(const EventScan *scan, EventTag tag);

/* False at the end, and after a failure, which is in the log. */
bool event_scan_next(EventScan *scan, Event *event);

/* Reports that the latest event is corrupt. If that is forgiven the scan resumes at the next
 * block, and otherwise it is over. */
void event_scan_reject(EventScan *scan, const char *fault);
