/* XRay's flight-recorder mode: a ring of buffers, each filled by one thread. Once the ring has
 * wrapped, the file has the newest first. So the buffers are listed, and then read in time order.
 */
#include "base/bytes.h"
#include "base/sort.h"
#include "read/replay.h"
#include "read/xray/modes.h"
#include "read/xray/rate.h"

enum { FUNCTION_SIZE = 8, METADATA_SIZE = 16, PREAMBLE_SIZE = 5 * METADATA_SIZE };

/* The first bytes of metadata records. That of a function record is even. */
enum {
    NEW_BUFFER = 0x01,
    END_OF_BUFFER = 0x03,
    NEW_CPU = 0x05,
    CLOCK_WRAP = 0x07,
    WALL_CLOCK = 0x09,
    CUSTOM_EVENT = 0x0B,
    CALL_ARGUMENT = 0x0D,
    BUFFER_EXTENTS = 0x0F,
    TYPED_EVENT = 0x11,
    PROCESS_ID = 0x13,
};

enum { FIRST_VERSION_WITH_EXTENTS = 2, FIRST_VERSION_WITH_EVENT_DELTAS = 5 };

typedef struct {
    uint64_t offset, size;
    uint64_t microseconds; /* the wall clock at its start */
    uint32_t thread;
    bool is_cut;
} Buffer;

typedef struct {
    XrayCalls *calls;
    const XrayHeader *header;
    Replay replay;
    ARRAY(Buffer) buffers;
    ARRAY(Keyed) order; /* the buffers by their first clock */
} Ring;

/* A buffer starts with records that give its thread and set the clock. */
static bool list_buffer(Ring *ring, Buffer buffer, Slice preamble) {
    if (preamble.size < METADATA_SIZE || byte_at(preamble.data) != NEW_BUFFER)
        return false;
    buffer.thread = little_32(preamble.data + 1);
    for (; preamble.size >= METADATA_SIZE; preamble = slice_drop(preamble, METADATA_SIZE)) {
        if (byte_at(preamble.data) == WALL_CLOCK)
            buffer.microseconds =
                little_64(preamble.data + 1) * 1000000 + little_32(preamble.data + 9);
        if (byte_at(preamble.data) == NEW_CPU) {
            ARRAY_PUSH(ring->order,
                       (Keyed){little_64(preamble.data + 3), (uint32_t)ring->buffers.count});
            ARRAY_PUSH(ring->buffers, buffer);
            return true;
        }
    }
    return false;
}

static bool list_buffers(Ring *ring) {
    Reader *reader = ring->calls->reader;
    uint64_t file_size = ring->replay.size;
    size_t extents_size = ring->header->version >= FIRST_VERSION_WITH_EXTENTS ? METADATA_SIZE : 0;
    for (uint64_t offset = XRAY_HEADER_SIZE; offset < file_size;) {
        Slice head = replay_piece(&ring->replay, offset, PREAMBLE_SIZE);
        if (head.size < METADATA_SIZE)
            return xray_damage(reader, "cut short", file_size);
        if (extents_size ? byte_at(head.data) != BUFFER_EXTENTS : !ring->header->buffer_size)
            return xray_damage(reader, "corrupt", offset);
        Buffer buffer = {offset + extents_size,
                         extents_size ? little_64(head.data + 1) : ring->header->buffer_size};
        buffer.is_cut = buffer.size > file_size - buffer.offset;
        bool is_listed =
            list_buffer(ring, buffer, slice_take(slice_drop(head, extents_size), buffer.size));
        if (buffer.is_cut)
            return xray_damage(reader, "cut short", file_size);
        if (buffer.size && !is_listed && !xray_damage(reader, "corrupt", buffer.offset))
            return false;
        offset = buffer.offset + buffer.size;
    }
    return true;
}

/* Gives the size of the record, with any payload, or 0 if it is not valid. */
static size_t read_metadata(const Ring *ring, Slice bytes, uint64_t *clock) {
    const char *fields = bytes.data + 1;
    if (bytes.size < METADATA_SIZE)
        return 0;
    switch (byte_at(bytes.data)) {
    case NEW_CPU:
        *clock = little_64(fields + 2);
        return METADATA_SIZE;
    case CLOCK_WRAP:
        *clock = little_64(fields);
        return METADATA_SIZE;
    case CUSTOM_EVENT:
    case TYPED_EVENT:
        if (ring->header->version >= FIRST_VERSION_WITH_EVENT_DELTAS)
            *clock += little_32(fields + 4);
        return little_32(fields) <= bytes.size - METADATA_SIZE ? METADATA_SIZE + little_32(fields)
                                                               : 0;
    case END_OF_BUFFER:
        return bytes.size;
    case NEW_BUFFER:
    case WALL_CLOCK:
    case CALL_ARGUMENT:
    case PROCESS_ID:
        return METADATA_SIZE;
    default:
        return 0;
    }
}

/* Decodes the function records at the start of `bytes`: a zero bit, three bits of kind and the
 * function's id, and then the ticks since the previous record. */
static size_t decode_functions(Slice bytes, uint64_t *clock, XrayRecord *records) {
    const uint32_t invalid_bits = 0x9;
    size_t most = bytes.size / FUNCTION_SIZE < XRAY_BATCH ? bytes.size / FUNCTION_SIZE : XRAY_BATCH;
    size_t count = 0;
    uint64_t now = *clock;
    for (; count < most; count++) {
        uint32_t word = little_32(bytes.data + count * FUNCTION_SIZE);
        if ((word & invalid_bits) || !(word >> 4))
            break;
        now += little_32(bytes.data + count * FUNCTION_SIZE + sizeof word);
        records[count] = (XrayRecord){now, word >> 4, word >> 1 & 3};
    }
    *clock = now;
    return count;
}

static bool read_buffer(Ring *ring, const Buffer *buffer) {
    Slice bytes = replay_piece(&ring->replay, buffer->offset, buffer->size);
    uint64_t clock = 0;
    for (Slice rest = bytes; rest.size;) {
        XrayRecord records[XRAY_BATCH];
        size_t count = decode_functions(rest, &clock, records);
        if (count && !xray_calls_follow(ring->calls, buffer->thread, records, count))
            return false;
        size_t size = count ? count * FUNCTION_SIZE : read_metadata(ring, rest, &clock);
        if (!size)
            return buffer->is_cut || xray_damage(ring->calls->reader, "corrupt",
                                                 buffer->offset + bytes.size - rest.size);
        rest = slice_drop(rest, size);
    }
    return true;
}

static void correct_rate(const Ring *ring) {
    XrayStamp *stamps = NEW_ARRAY(XrayStamp, ring->order.count);
    for (size_t i = 0; i < ring->order.count; i++) {
        Keyed buffer = ring->order.items[i];
        stamps[i] = (XrayStamp){buffer.key, ring->buffers.items[buffer.id].microseconds};
    }
    uint64_t stated = ring->header->ticks_per_second;
    uint64_t rate = xray_true_rate(stamps, ring->order.count, stated);
    free(stamps);
    if (rate == stated)
        return;
    xray_calls_set_rate(ring->calls, rate);
    profile_notice_about(
        ring->calls->reader->profile, ring->calls->time->metric,
        "By the log's wall clock, XRay's ran at %s GHz, not the %s that it states.",
        number_fixed((double)rate / 1e9, 2).text, number_fixed((double)stated / 1e9, 2).text);
}

bool xray_read_flight_recorder(XrayCalls *calls, const XrayHeader *header) {
    Ring ring = {calls, header};
    bool going = replay_open(&ring.replay, calls->reader) && list_buffers(&ring);
    if (going && ring.order.count) {
        sort_keyed(ring.order.items, ring.order.count);
        calls->origin = ring.order.items[0].key;
        correct_rate(&ring);
    }
    for (size_t i = 0; going && i < ring.order.count; i++)
        going = read_buffer(&ring, &ring.buffers.items[ring.order.items[i].id]);
    replay_close(&ring.replay);
    free(ring.buffers.items);
    free(ring.order.items);
    return going;
}
