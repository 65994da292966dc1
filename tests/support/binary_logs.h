/* Writes eventlogs and XRay logs as their producers do, and with the faults that a test asks for.
 */
#pragma once

#include "base/writer.h"
#include "read/eventlog/scan.h"
#include "read/xray/calls.h"

/* An eventlog's events. All zeros has none. */
typedef struct {
    Writer blocks, open_block;
    bool is_before_8_10; /* its table lacks time samples */
    bool is_before_9_2;  /* the end mark follows the last block, and is not inside it */
} EventWriter;

enum { EVENT_FILLER = 3 }; /* of a fixed size, and of no interest to a profile */

/* A variable length is declared `excess` bytes longer than the payload. */
void event_add(EventWriter *log, unsigned tag, uint64_t time, Slice payload, int excess);
void event_add_centre(EventWriter *log, uint32_t id, const char *label); /* in module Main */

/* These take a stack from its root, with a byte for each id. */
void event_add_sample(EventWriter *log, uint64_t time, uint32_t capability, const char *stack);
void event_add_heap_sample(EventWriter *log, uint64_t bytes, const char *stack);

void event_end_block(EventWriter *log);
void event_end_block_of(EventWriter *log, uint16_t capability);

/* Writes a whole log with a tick of 1 ms, frees `log`, and gives the file's name. */
const char *event_save(EventWriter *log);

typedef struct {
    uint32_t thread;
    XrayRecord record;
} ThreadRecord;

const char *xray_save_basic(const ThreadRecord *records, size_t count, uint64_t ticks_per_second);

/* Buffers hold a few records each, with custom events among them. The ring is turned by `turn`
 * buffers, as it is when it has wrapped. */
const char *xray_save_ring(const ThreadRecord *records, size_t count, size_t turn);
