/* LLVM XRay's binary logs, which record each entry to a function and each exit. */
#include "base/bytes.h"
#include "read/formats.h"
#include "read/xray/modes.h"

enum { TYPE_AT = 2, FREQUENCY_AT = 8, BUFFER_SIZE_AT = 16 };

enum { TYPE_BASIC, TYPE_FLIGHT_RECORDER, TYPE_COUNT };

/* There is no signature but a small version and type. No text starts that way. */
static bool detect_xray(Slice head) {
    enum { HIGHEST_PLAUSIBLE_VERSION = 8 };
    return head.size >= TYPE_AT + sizeof(uint16_t) && little_16(head.data) >= 1 &&
           little_16(head.data) <= HIGHEST_PLAUSIBLE_VERSION &&
           little_16(head.data + TYPE_AT) < TYPE_COUNT;
}

static bool read_header(Reader *reader, XrayHeader *header) {
    static const unsigned latest_versions[TYPE_COUNT] = {3, 5};
    Slice bytes = input_peek(reader->input, XRAY_HEADER_SIZE);
    if (!detect_xray(bytes))
        return READER_ERROR(reader, "this is not a binary XRay log; for the text of `llvm-xray "
                                    "stack`, use --from xray-stacks");
    if (bytes.size < XRAY_HEADER_SIZE)
        return READER_ERROR(reader, "the XRay log is cut short in its header");
    unsigned type = little_16(bytes.data + TYPE_AT);
    *header =
        (XrayHeader){little_16(bytes.data), type == TYPE_FLIGHT_RECORDER,
                     little_64(bytes.data + FREQUENCY_AT), little_64(bytes.data + BUFFER_SIZE_AT)};
    if (header->ticks_per_second < XRAY_SLOWEST_CLOCK ||
        header->ticks_per_second > XRAY_FASTEST_CLOCK)
        return READER_ERROR(reader,
                            "this is not a profile, or is an XRay log with a corrupt header: no "
                            "clock ticks %s times a second",
                            number_grouped(header->ticks_per_second, 0).text);
    return header->version <= latest_versions[type] ||
           READER_ERROR(reader,
                        "the XRay log has version %u, and only up to %u is known; give the output "
                        "of `llvm-xray stack --all-stacks --stack-format=flame`",
                        header->version, latest_versions[type]);
}

static bool read_xray(Reader *reader) {
    XrayHeader header;
    if (!read_header(reader, &header))
        return false;
    XrayCalls calls;
    bool succeeded = xray_calls_open(&calls, reader, header.ticks_per_second) &&
                     (header.is_flight_recorder ? xray_read_flight_recorder(&calls, &header)
                                                : xray_read_basic(&calls)) &&
                     xray_calls_report(&calls);
    xray_calls_free(&calls);
    return succeeded;
}

static const Advice advice[] = {
    {METRIC_TIME, XRAY_RECORDING_ADVICE},
    {METRIC_ENTRIES, XRAY_RECORDING_ADVICE},
    {NULL, "XRay records only time and calls"},
};

const Format xray_format = {"xray", detect_xray, read_xray, advice, .has_timestamps = true};
