/* XRay's basic mode: records of one size, which each thread writes in chunks of its own. */
#include "base/bytes.h"
#include "read/range.h"
#include "read/replay.h"
#include "read/xray/modes.h"

enum { RECORD_SIZE = 32, KIND_AT = 3, FUNCTION_AT = 4, CLOCK_AT = 8, THREAD_AT = 16 };

enum { TYPE_FUNCTION, TYPE_ARGUMENT };

static inline bool is_function_record(const char *record) {
    return little_16(record) == TYPE_FUNCTION &&
           byte_at(record + KIND_AT) <= XRAY_ENTER_WITH_ARGUMENT && little_32(record + FUNCTION_AT);
}

/* The main thread tends to write last, so the start of the run is only known at the log's end. */
static bool find_origin(Reader *reader, void *context) {
    XrayCalls *calls = context;
    Input *input = reader->input;
    calls->origin = UINT64_MAX;
    for (Slice bytes; (bytes = input_peek(input, RECORD_SIZE)).size >= RECORD_SIZE;
         input_skip(input, RECORD_SIZE))
        if (input_offset(input) >= XRAY_HEADER_SIZE && is_function_record(bytes.data) &&
            little_64(bytes.data + CLOCK_AT) < calls->origin)
            calls->origin = little_64(bytes.data + CLOCK_AT);
    return true;
}

/* Follows the function records of one thread at the start of `bytes`, or steps over one other. */
static bool read_batch(XrayCalls *calls, Slice bytes) {
    Input *input = calls->reader->input;
    XrayRecord records[XRAY_BATCH];
    size_t count = 0;
    uint32_t thread = little_32(bytes.data + THREAD_AT);
    for (const char *at = bytes.data; count < XRAY_BATCH && count < bytes.size / RECORD_SIZE &&
                                      is_function_record(at) && little_32(at + THREAD_AT) == thread;
         at += RECORD_SIZE)
        records[count++] = (XrayRecord){little_64(at + CLOCK_AT), little_32(at + FUNCTION_AT),
                                        byte_at(at + KIND_AT)};
    uint64_t offset = input_offset(input);
    input_skip(input, (count ? count : 1) * RECORD_SIZE);
    if (count)
        return xray_calls_follow(calls, thread, records, count);
    return little_16(bytes.data) == TYPE_ARGUMENT || xray_damage(calls->reader, "corrupt", offset);
}

bool xray_read_basic(XrayCalls *calls) {
    Reader *reader = calls->reader;
    if (range_is_given(reader->options) && !replay_first_pass(calls->reader, find_origin, calls))
        return false;
    input_skip(reader->input,
               slice_take(input_peek(reader->input, XRAY_HEADER_SIZE), XRAY_HEADER_SIZE).size);
    Slice bytes;
    while ((bytes = input_peek(reader->input, RECORD_SIZE)).size >= RECORD_SIZE)
        if (!read_batch(calls, bytes))
            return false;
    return !bytes.size ||
           xray_damage(reader, "cut short", input_offset(reader->input) + bytes.size);
}
