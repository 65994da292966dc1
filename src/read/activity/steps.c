#include "read/activity/steps.h"

enum { THREAD_SIZE = 4, MOST_EXACT_NAMES = 1000, MOST_NAMES = 10000, MOST_PASSES = 300000 };

StepNames step_names_new(void) {
    return (StepNames){{[NAME_LABEL] = {MOST_EXACT_NAMES, MOST_NAMES, "(other threads)"},
                        [NAME_SPAN] = {MOST_EXACT_NAMES, MOST_NAMES, "(other spans)"},
                        [NAME_PASS] = {UINT32_MAX, MOST_PASSES, "(other passes)"}}};
}

void step_names_free(StepNames *names) {
    for (size_t kind = 0; kind < NAME_KINDS; kind++)
        vocabulary_free(&names->of[kind]);
}

ALWAYS_INLINE bool shift_prefix(Slice *text, const char *prefix) {
    size_t size = strlen(prefix);
    if (text->size < size || memcmp(text->data, prefix, size) != 0)
        return false;
    *text = slice_drop(*text, size);
    return true;
}

/* In `START 7 request`, the number only tells one request from another. */
static Slice without_serial(Slice name) {
    size_t size = 0;
    while (size < name.size && is_digit(name.data[size]))
        size++;
    return size < name.size && is_blank(name.data[size]) ? slice_trim_start(slice_drop(name, size))
                                                         : name;
}

static bool read_message(StepNames *names, Slice text, Step *step) {
    bool is_pass = shift_prefix(&text, "GHC:");
    if (is_pass ? shift_prefix(&text, "started: ") : shift_prefix(&text, "START "))
        step->kind = STEP_OPEN;
    else if (is_pass ? shift_prefix(&text, "finished: ") : shift_prefix(&text, "STOP "))
        step->kind = STEP_CLOSE;
    else
        return false;
    text = without_serial(slice_trim(text));
    if (!text.size)
        return false;
    step->detail = is_pass ? NAME_PASS : NAME_SPAN;
    step->subject = vocabulary_learn(&names->of[step->detail], text);
    return true;
}

/* A 32-bit subject, and perhaps a 16-bit detail. */
ALWAYS_INLINE bool read_fields(Slice payload, StepKind kind, bool has_detail, Step *step) {
    if (payload.size < THREAD_SIZE + (has_detail ? sizeof(uint16_t) : 0))
        return false;
    step->kind = kind;
    step->subject = big_32(payload.data);
    step->detail = has_detail ? big_16(payload.data + THREAD_SIZE) : 0;
    return true;
}

static bool read_label(StepNames *names, Slice payload, Step *step) {
    Slice label = slice_trim(slice_drop(payload, THREAD_SIZE));
    if (!label.size || !read_fields(payload, STEP_LABEL, false, step))
        return false;
    step->detail = (uint16_t)vocabulary_learn(&names->of[NAME_LABEL], label);
    return true;
}

ALWAYS_INLINE bool read_step(StepNames *names, const Event *event, Step *step) {
    *step = (Step){event->time < LATEST_STEP ? event->time : LATEST_STEP};
    switch (event->tag) {
    case EVENT_RUN_THREAD:
        return read_fields(event->payload, STEP_RUN, false, step);
    case EVENT_STOP_THREAD:
        return read_fields(event->payload, STEP_STOP, true, step);
    case EVENT_WAKE_THREAD:
        return read_fields(event->payload, STEP_WAKE, false, step);
    case EVENT_GC_STATISTICS:
        return read_fields(event->payload, STEP_GENERATION, true, step);
    case EVENT_THREAD_LABEL:
        return read_label(names, event->payload, step);
    case EVENT_MESSAGE:
        return read_message(names, event->payload, step);
    case EVENT_GC_START:
    case EVENT_GC_END:
        step->kind = event->tag == EVENT_GC_START ? STEP_GC_START : STEP_GC_END;
        return true;
    case EVENT_SYNC_BEGIN:
    case EVENT_SYNC_END:
        step->kind = event->tag == EVENT_SYNC_BEGIN ? STEP_SYNC_START : STEP_SYNC_END;
        return true;
    default:
        return false;
    }
}

bool step_of_event(StepNames *names, const Event *event, Step *step) {
    return read_step(names, event, step);
}

size_t steps_decode(Steps *steps, StepNames *names, const EventScan *scan, Slice bytes) {
    ARRAY_RESERVE(*steps, steps->count + bytes.size / (TAG_SIZE + TIME_SIZE) + 1);
    Step *next = steps->items + steps->count;
    Slice rest = bytes;
    for (Event event; event_shift(scan, &rest, &event);)
        next += read_step(names, &event, next);
    steps->count = (size_t)(next - steps->items);
    return bytes.size - rest.size;
}
