/* What a format's reader is given, and the checks that all of them share. */
#pragma once

#include "io/input.h"
#include "transform/join.h"

typedef struct Format Format;

#define ALL_SAMPLES SIZE_MAX

typedef struct {
    const Format *format; /* NULL detects it */
    const char *metric;   /* what the user asked for, or NULL */
    bool keep_going;
    bool per_thread;
    size_t max_samples; /* that tracks hold before they are binned; with 0 there are no tracks */
    bool wants_order;   /* make a track even of an input without timestamps */
    bool wants_lines;   /* give a function a frame for each line, where the input has those */
    const char *instr_map, *start, *end, *at; /* as the options give them, or NULL */
    ReportRows *report_rows; /* gets a text report's rows, where a .hp file may come with it */
    Progress progress;
} ReadOptions;

typedef struct {
    Input *input;
    const ReadOptions *options;
    Profile *profile; /* empty at the start */
    Log *log;
    uint64_t damage_count;
    Range range;          /* what --start and --end choose */
    uint64_t census_time; /* what --at chooses, as in Heap.target */
    uint64_t duration;    /* of the recording, once a Recorder has finished */
} Reader;

struct Format {
    const char *name; /* for --from */
    /* Sees the first 64 KiB or more, without a byte order mark. The last line may be cut. */
    bool (*detect)(Slice head);
    /* False, with an error in the log, if the input cannot be drawn. */
    bool (*read)(Reader *reader);
    const Advice *advice;
    bool has_timestamps; /* so --start, --end and --per-thread apply */
    /* Places those of --start, --end and --at that name markers. NULL if the format has none. */
    bool (*find_markers)(Reader *reader);
};

static inline bool reader_is_asked_for(const Reader *reader, const char *metric_id) {
    return reader->options->metric && strcmp(reader->options->metric, metric_id) == 0;
}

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

/* Says on the picture that the input is damaged, if that was forgiven. */
void reader_notice_damage(Reader *reader);

ALWAYS_INLINE bool reader_add(Reader *reader, Column *column, NodeId node, uint64_t cost) {
    return column_add(column, node, cost) ||
           READER_ERROR(reader, "the total is too large: it overflows 64 bits");
}

/* The same for an input without timestamps, where a chart shows which stack came next. */
bool reader_add_in_order(Reader *reader, Column *column, NodeId node, uint64_t cost);

static inline bool reader_check_depth(Reader *reader, size_t depth) {
    return depth <= MAX_DEPTH ||
           READER_ERROR(reader, "a stack is deeper than the limit of 100,000 frames");
}

static inline NodeId reader_synthetic_child(Reader *reader, NodeId parent, const char *label) {
    Profile *profile = reader->profile;
    return trie_child(&profile->trie, parent, frames_synthetic(&profile->frames, label));
}
