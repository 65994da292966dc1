#include "read/eventlog/scan.h"

enum { MARK_SIZE = 4, BLOCK_CAPABILITY_AT = 12 };

enum { INFO_TABLE_STRINGS = 6, LONGEST_INFO_TABLE = 1 << 20 };

static bool take(Input *input, size_t size, const char **bytes) {
    Slice window = input_peek(input, size);
    *bytes = window.data;
    input_skip(input, slice_take(window, size).size);
    return window.size >= size;
}

static bool take_mark(Input *input, const char *mark) {
    Slice wanted = {mark, MARK_SIZE};
    bool is_there = slice_equals(slice_take(input_peek(input, MARK_SIZE), MARK_SIZE), wanted);
    input_skip(input, is_there ? MARK_SIZE : 0);
    return is_there;
}

static bool skip_bytes(Input *input, uint64_t size) {
    for (Slice bytes; size && (bytes = slice_take(input_peek(input, 1), size)).size;) {
        input_skip(input, bytes.size);
        size -= bytes.size;
    }
    return size == 0;
}

static bool skip_counted_bytes(Input *input) {
    const char *size = NULL;
    return take(input, sizeof(uint32_t), &size) && skip_bytes(input, big_32(size));
}

static EventType listed_type(EventTag tag, uint16_t size) {
    size_t whole = TAG_SIZE + TIME_SIZE + (size_t)size;
    bool is_plain = whole <= UINT8_MAX && tag != EVENT_BLOCK;
    return (EventType){size, is_plain ? (uint8_t)whole : 0, .is_listed = true};
}

static bool read_table(EventScan *scan) {
    Input *input = scan->reader->input;
    if (!take_mark(input, "hetb"))
        return false;
    while (take_mark(input, "etb")) {
        const char *entry = NULL;
        if (!take(input, TAG_SIZE + LENGTH_SIZE, &entry))
            return false;
        scan->types[big_16(entry)] = listed_type(big_16(entry), big_16(entry + TAG_SIZE));
        for (int part = 0; part < 2; part++) /* a description and an extension */
            if (!skip_counted_bytes(input))
                return false;
        if (!take_mark(input, "ete"))
            return false;
    }
    return take_mark(input, "hete") && take_mark(input, "hdre") && take_mark(input, "datb");
}

bool event_scan_open(EventScan *scan, Reader *reader, const EventTag *wanted, size_t wanted_count) {
    *scan = (EventScan){reader, NEW_ZEROED(EventType, EVENT_END_OF_DATA + 1),
                        .capability = GLOBAL_BUFFER};
    if (!take_mark(reader->input, EVENTLOG_SIGNATURE))
        return READER_ERROR(reader, "this is not an eventlog, which starts with `hdrb`");
    if (!read_table(scan))
        return READER_ERROR(reader, "the eventlog's header is %s at byte %s; record it again",
                            input_peek(reader->input, MARK_SIZE).size < MARK_SIZE ? "cut short"
                                                                                  : "corrupt",
                            number_grouped(input_offset(reader->input), 0).text);
    scan->types[EVENT_END_OF_DATA] = (EventType){0};
    event_scan_want(scan, wanted, wanted_count);
    return true;
}

void event_scan_want(EventScan *scan, const EventTag *wanted, size_t wanted_count) {
    for (size_t i = 0; i < wanted_count; i++) {
        scan->types[wanted[i]].is_wanted = true;
        scan->types[wanted[i]].plain_size = 0;
    }
}

void event_scan_pass_over(EventScan *scan, EventTag tag) {
    scan->types[tag] = listed_type(tag, scan->types[tag].size);
}

void event_scan_close(EventScan *scan) {
    free(scan->types);
    scan->types = NULL;
}

bool event_scan_lists(const EventScan *scan, EventTag tag) {
    return scan->types[tag].is_listed;
}

static bool is_in_block(const EventScan *scan) {
    return scan->event_offset < scan->block_end;
}

void event_scan_reject(EventScan *scan, const char *fault) {
    Reader *reader = scan->reader;
    bool is_forgiven = reader_damage(
        reader, input_place(reader->input),
        "the eventlog is corrupt at byte %s: %s (`+RTS -p` with -hc can do this unless the program "
        "is linked with -threaded)",
        number_grouped(scan->event_offset, 0).text, fault);
    scan->is_over = !is_forgiven || !is_in_block(scan);
    if (!scan->is_over)
        skip_bytes(reader->input, scan->block_end - input_offset(reader->input));
}

static void stop_early(EventScan *scan) {
    scan->is_over = scan->stops_early = true;
}

/* It follows the last block or, from GHC 9.2, is that block's last two bytes. */
static bool is_end_mark(const EventScan *scan, EventTag tag) {
    return tag == EVENT_END_OF_DATA && scan->event_offset + TAG_SIZE >= scan->block_end;
}

static void handle_unlisted(EventScan *scan, EventTag tag) {
    Reader *reader = scan->reader;
    if (!is_end_mark(scan, tag)) {
        event_scan_reject(scan, "an event is of no known type");
        return;
    }
    scan->is_over = true;
    if (input_peek(reader->input, TAG_SIZE + 1).size > TAG_SIZE) {
        log_warning(reader->log, input_place(reader->input),
                    "ignored what follows the end of the eventlog at byte %s",
                    number_grouped(scan->event_offset + TAG_SIZE, 0).text);
        profile_notice(reader->profile, "What follows the end of the eventlog is left out.");
    }
}

/* The size of an address and six strings, or 0 if they do not end within `bytes`. */
static size_t info_table_fields_size(Slice bytes) {
    Slice rest = slice_drop(bytes, sizeof(uint64_t));
    for (int i = 0; i < INFO_TABLE_STRINGS; i++) {
        const char *end = memchr(rest.data, '\0', rest.size);
        if (!end)
            return 0;
        rest = slice_between(end + 1, slice_end(rest));
    }
    return bytes.size - rest.size;
}

/* From 9.6.5 on, GHC declares one byte more than it writes. A long one also overflows 16 bits. */
static size_t true_info_table_size(Input *input, size_t header_size, size_t declared) {
    Slice bytes = input_peek(input, header_size + declared);
    size_t size = info_table_fields_size(slice_drop(bytes, header_size));
    if (!size)
        size =
            info_table_fields_size(slice_drop(input_peek(input, LONGEST_INFO_TABLE), header_size));
    return size && (uint16_t)(declared - size) <= 1 ? size : declared;
}

/* Takes the next event, which has `header_size` bytes before its payload of `size`. */
static inline bool take_event(EventScan *scan, size_t header_size, size_t size, Event *event) {
    if (is_in_block(scan) && header_size + size > scan->block_end - scan->event_offset) {
        event_scan_reject(scan, "an event runs past the end of its block");
        return false;
    }
    const char *bytes = NULL;
    if (!take(scan->reader->input, header_size + size, &bytes)) {
        stop_early(scan);
        return false;
    }
    *event = (Event){big_16(bytes), big_64(bytes + TAG_SIZE), {bytes + header_size, size}};
    return true;
}

static inline bool read_event(EventScan *scan, Event *event) {
    Input *input = scan->reader->input;
    Slice head = input_peek(input, TAG_SIZE + TIME_SIZE + LENGTH_SIZE);
    scan->event_offset = input_offset(input);
    if (head.size < TAG_SIZE) {
        stop_early(scan);
        return false;
    }
    EventTag tag = big_16(head.data);
    if (!scan->types[tag].is_listed) {
        handle_unlisted(scan, tag);
        return false;
    }
    size_t header_size = TAG_SIZE + TIME_SIZE;
    size_t size = scan->types[tag].size;
    if (size == VARIABLE_SIZE) {
        header_size += LENGTH_SIZE;
        size = head.size < header_size ? 0 : big_16(head.data + TAG_SIZE + TIME_SIZE);
        if (tag == EVENT_INFO_TABLE)
            size = true_info_table_size(input, header_size, size);
    }
    return take_event(scan, header_size, size, event);
}

static bool begin_block(EventScan *scan, Slice payload) {
    if (is_in_block(scan) || payload.size < sizeof(uint32_t)) {
        event_scan_reject(scan, "a block starts inside another");
        return false;
    }
    scan->block_end = scan->event_offset + big_32(payload.data);
    scan->capability = payload.size < BLOCK_CAPABILITY_AT + sizeof(uint16_t)
                           ? GLOBAL_BUFFER
                           : big_16(payload.data + BLOCK_CAPABILITY_AT);
    return true;
}

/* Of the `size` bytes that were taken last. */
static inline void show_watcher(EventScan *scan, size_t size) {
    Input *input = scan->reader->input;
    if (scan->capability != GLOBAL_BUFFER && scan->watcher.see && size)
        scan->watcher.see(scan->watcher.context, scan->capability, input_offset(input) - size,
                          (Slice){input->next - size, size});
}

/* Nearly all of a scheduler's events go this way, which is three times as fast as read_event. */
static inline void pass_over_plain_events(EventScan *scan) {
    Input *input = scan->reader->input;
    uint64_t offset = input_offset(input);
    if (offset >= scan->block_end)
        return;
    Slice bytes = slice_take(input_peek(input, 0), scan->block_end - offset);
    size_t passed = 0;
    while (passed + UINT8_MAX <= bytes.size) {
        size_t size = scan->types[big_16(bytes.data + passed)].plain_size;
        if (!size)
            break;
        passed += size;
    }
    input_skip(input, passed);
    show_watcher(scan, passed);
}

bool event_scan_next(EventScan *scan, Event *event) {
    while (!scan->is_over) {
        pass_over_plain_events(scan);
        if (!read_event(scan, event) ||
            (event->tag == EVENT_BLOCK && !begin_block(scan, event->payload)))
            continue;
        if (event->tag != EVENT_INFO_TABLE) /* event_shift would believe its length */
            show_watcher(scan, input_offset(scan->reader->input) - scan->event_offset);
        if (scan->types[event->tag].is_wanted)
            return true;
    }
    return false;
}
