#include "model/frame.h"

#include "base/number.h"

enum { LONGEST_SPAN = 0xFF, LAST_LINE = 0xFFFFFF };

_Static_assert(sizeof(Frame) <= 3 * sizeof(Slice) + 8, "a profile may have a million frames");

uint64_t frame_hash(const Frame *frame) {
    uint64_t hash = hash_bytes(frame->label);
    if (frame->module.size || frame->source.size)
        hash = hash_pair(hash, hash_pair(hash_bytes(frame->module), hash_bytes(frame->source)));
    return hash;
}

static inline bool frames_equal(const Frame *a, const Frame *b) {
    return a->kind == b->kind && slice_equals(a->label, b->label) &&
           slice_equals(a->module, b->module) && slice_equals(a->source, b->source);
}

static bool is_span_byte(char byte) {
    return is_digit(byte) || byte == ':' || byte == '(' || byte == ')' || byte == ',' ||
           byte == '-';
}

static unsigned first_number(Slice text) {
    while (text.size && !is_digit(text.data[0]))
        text = slice_drop(text, 1);
    uint64_t number = 0;
    return number_shift(&text, &number) && number <= LAST_LINE ? (unsigned)number : 0;
}

/* GHC writes a span as :3:1, :3:1-9 or :(3,1)-(5,9). */
static void parse_source(Frame *frame) {
    Slice source = frame->source;
    for (size_t size = 1; size <= source.size && size <= LONGEST_SPAN; size++) {
        char byte = source.data[source.size - size];
        if (!is_span_byte(byte))
            break;
        if (byte == ':')
            frame->span_size = size & LONGEST_SPAN;
    }
    Slice span = frame_span(frame);
    unsigned first = first_number(span);
    unsigned last = first_number(slice_drop(span, slice_find_last(span, '(')));
    frame->first_line = first & LAST_LINE;
    frame->last_line = (first && last > first ? last : first) & LAST_LINE;
}

/* It is made in its place: copying a record whose parts were just stored stalls the processor. */
static FrameId add_frame(Frames *frames, const Frame *frame, uint64_t hash) {
    ARRAY_RESERVE(*frames, frames->count + 1);
    FrameId id = (FrameId)frames->count++;
    Frame *copy = memset(&frames->items[id], 0, sizeof *copy);
    copy->kind = frame->kind;
    copy->label = arena_copy(&frames->storage, frame->label);
    copy->module = arena_copy(&frames->storage, frame->module);
    copy->source = arena_copy(&frames->storage, frame->source);
    if (frame->source.size)
        parse_source(copy);
    hash_index_add(&frames->index, hash, id);
    return id;
}

static inline FrameId find_frame(const Frames *frames, const Frame *frame, uint64_t hash) {
    HashProbe probe = hash_probe(&frames->index, hash);
    for (FrameId id; hash_probe_next(&probe, &id);)
        if (frames_equal(&frames->items[id], frame))
            return id;
    return FRAME_NONE;
}

FrameId frames_find(const Frames *frames, const Frame *frame) {
    return find_frame(frames, frame, frame_hash(frame));
}

FrameId frames_intern_hashed(Frames *frames, const Frame *frame, uint64_t hash) {
    FrameId id = find_frame(frames, frame, hash);
    return id == FRAME_NONE ? add_frame(frames, frame, hash) : id;
}

FrameId frames_intern(Frames *frames, const Frame *frame) {
    return frames_intern_hashed(frames, frame, frame_hash(frame));
}

FrameId *frames_identity(const Frames *frames) {
    FrameId *map = NEW_ARRAY(FrameId, frames->count);
    for (FrameId frame = 0; frame < frames->count; frame++)
        map[frame] = frame;
    return map;
}

void frames_free(Frames *frames) {
    free(frames->items);
    hash_index_free(&frames->index);
    arena_free(&frames->storage);
    *frames = (Frames){0};
}

typedef struct {
    const char *label, *module;
    bool is_runtime;
} BuiltIn;

static const BuiltIn *find_built_in(const Frame *frame) {
    static const BuiltIn built_ins[] = {
        {"MAIN", "MAIN", false},     {"GC", "GC", true},
        {"SYSTEM", "SYSTEM", true},  {"SYSTEM", "MAIN", true}, /* up to GHC 7.2 */
        {"IDLE", "IDLE", true},      {"OVERHEAD_of", "PROFILING", true},
        {"DONT_CARE", "MAIN", true}, {"PINNED", "SYSTEM", false},
        {"SUBSUMED", "MAIN", false},
    };
    if (!frame->label.size || !is_upper(frame->label.data[0]))
        return NULL;
    bool is_folded = frame->kind == FRAME_PLAIN && !frame->module.size;
    for (size_t i = 0; i < COUNT_OF(built_ins); i++)
        if (slice_is(frame->label, built_ins[i].label) &&
            (is_folded || slice_is(frame->module, built_ins[i].module)))
            return &built_ins[i];
    return NULL;
}

bool frame_is_built_in(const Frame *frame) {
    return frame->kind == FRAME_COST_CENTRE && find_built_in(frame);
}

bool frame_is_runtime(const Frame *frame) {
    const BuiltIn *built_in = find_built_in(frame);
    return built_in ? built_in->is_runtime : frame->kind == FRAME_COLLECTOR;
}

bool frame_is_collector(const Frame *frame) {
    return frame->kind == FRAME_COLLECTOR || (slice_is(frame->label, "GC") && find_built_in(frame));
}

bool frame_is_idle(const Frame *frame) {
    return slice_is(frame->label, "IDLE") && find_built_in(frame);
}

bool frames_include_runtime(const Frames *frames) {
    for (size_t frame = 0; frame < frames->count; frame++)
        if (frame_is_runtime(&frames->items[frame]))
            return true;
    return false;
}

bool frame_is_caf(const Frame *frame) {
    return frame->kind == FRAME_COST_CENTRE &&
           (slice_is(frame->label, "CAF") || slice_starts_with(frame->label, "CAF:"));
}

static inline bool is_module_byte(char byte) {
    return is_upper((char)(byte & ~('a' - 'A'))) || is_digit(byte) || byte == '_';
}

static Slice module_in_name(Slice name) {
    size_t size = 0;
    for (size_t at = 0; at < name.size && is_upper(name.data[at]); at++) {
        while (at < name.size && is_module_byte(name.data[at]))
            at++;
        if (at + 1 >= name.size || name.data[at] != '.')
            break;
        size = at;
    }
    return slice_take(name, size);
}

Slice frame_module(const Frame *frame) {
    if (frame->kind == FRAME_COLLECTOR)
        return SLICE("GC");
    return frame->module.size ? frame->module : module_in_name(frame->label);
}
