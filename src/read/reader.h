/* What a format's reader is given, and the checks that all of them share. */
#pragma once

#include "io/input.h"
#include "model/profile.h"

typedef struct Format Format;

typedef struct {
    const Format *format; /* NULL detects it */
    Metric metric;        /* what the user asked for, or METRIC_DEFAULT */
    bool keep_going;
    bool wants_order; /* record the timeline */
    bool per_thread;
    const char *event, *instr_map, *start, *end; /* as the options give them, or NULL */
    Progress progress;
} ReadOptions;

typedef struct {
    Input *input;
    const ReadOptions *options;
    Profile *profile; /* empty at the start */
    Log *log;
    uint64_t damage_count;
} Reader;

struct Format {
    const char *name; /* for --from */
    /* Sees the first 64 KiB or more, without a byte order mark. The last line may be cut. */
    bool (*detect)(Slice head);
    /* False, with an error in the log, if the input cannot be drawn. */
    bool (*read)(Reader *reader);
    /* How to record each metric, for the message when it is asked for and missing. */
    const char *advice[METRIC_COUNT];
    bool has_timestamps; /* so --start, --end and --per-thread apply */
};

/* For `detect`: removes and returns the first line, without its LF or CRLF. */
static inline Slice head_shift_line(Slice *head, bool *may_be_cut) {
    Slice line = slice_split(head, '\n');
    *may_be_cut = slice_end(line) == head->data;
    return slice_split(&line, '\r');
}

/* Records an error at the current line, and is false. */
#define READER_ERROR(reader, ...)                                                                  \
    LOG_ERROR((reader)->log, input_place((reader)->input), __VA_ARGS__)

/* Reports damage that loses or distorts cost. Under --keep-going that is a warning and a notice on
 * the picture, and the result is true. Otherwise it is an error that names that option. */
__attribute__((format(printf, 3, 4))) bool reader_damage(Reader *reader, Place place,
                                                         const char *format, ...);

static inline bool reader_add(Reader *reader, NodeId node, Column column, uint64_t cost) {
    return trie_add(&reader->profile->trie, node, column, cost) ||
           READER_ERROR(reader, "the total is too large: it overflows 64 bits");
}

static inline bool reader_check_depth(Reader *reader, size_t depth) {
    return depth <= MAX_DEPTH ||
           READER_ERROR(reader, "a stack is deeper than the limit of 100,000 frames");
}

static inline NodeId reader_synthetic_child(Reader *reader, NodeId parent, const char *label) {
    Profile *profile = reader->profile;
    return trie_child(&profile->trie, parent, frames_synthetic(&profile->frames, label));
}
