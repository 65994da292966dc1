/* The two layouts of XRay's binary logs. Each reader starts with the input at the header. */
#pragma once

#include "read/xray/calls.h"

enum { XRAY_HEADER_SIZE = 32 };

/* How many records are decoded before they are followed. */
enum { XRAY_BATCH = 256 };

typedef struct {
    unsigned version;
    bool is_flight_recorder;
    uint64_t ticks_per_second;
    uint64_t buffer_size; /* of the flight recorder */
} XrayHeader;

bool xray_read_basic(XrayCalls *calls);
bool xray_read_flight_recorder(XrayCalls *calls, const XrayHeader *header);

static inline bool xray_damage(Reader *reader, const char *damage, uint64_t offset) {
    return reader_damage(reader, input_place(reader->input), "the XRay log is %s at byte %s",
                         damage, number_grouped(offset, 0).text);
}
