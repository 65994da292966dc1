/* GHC's JSON reports, from `+RTS -pj`. A formatter may have put the keys in any order, so nodes
 * are collected first and enter the trie once every cost centre is known. */
#include "read/formats.h"
#include "read/metrics.h"
#include "read/prof/descent.h"
#include "read/prof/json_scan.h"
#include "read/prof/report.h"

#include <inttypes.h>

#define NO_ROW UINT32_MAX
#define NO_ID UINT64_MAX

typedef struct {
    uint64_t costs[ROW_COSTS];
    uint64_t id;     /* of its cost centre */
    uint32_t parent; /* an earlier row, or NO_ROW */
    uint32_t depth;  /* 0 for the root */
} Row;

typedef struct {
    uint64_t id;
    FrameId frame; /* FRAME_NONE until a node uses it: most are never entered */
    Frame parts;
} CostCentre;

typedef struct {
    Reader *reader;
    Input *input;
    uint64_t totals[TOTALLED_COSTS]; /* NO_ID until read */
    ARRAY(Row) rows;
    Descent descent;
    ARRAY(CostCentre) centres;
    HashIndex centre_index;
    Arena storage;
    Writer text; /* scratch */
} Report;

static bool read_text(Report *report, JsonContext context, Slice *text) {
    report->text.size = 0;
    if (!json_string(report->input, context, &report->text))
        return false;
    *text = arena_copy(&report->storage, writer_contents(&report->text));
    return true;
}

static bool read_centre_member(Report *report, Slice key, CostCentre *centre) {
    if (slice_is(key, "id"))
        return json_count(report->input, &centre->id);
    if (slice_is(key, "label"))
        return read_text(report, JSON_MEMBER, &centre->parts.label);
    if (slice_is(key, "module"))
        return read_text(report, JSON_MEMBER, &centre->parts.module);
    if (slice_is(key, "src_loc"))
        return read_text(report, JSON_PATH, &centre->parts.source);
    return json_skip_value(report->input);
}

static bool read_centre(Report *report) {
    CostCentre centre = {.id = NO_ID, .frame = FRAME_NONE, .parts.kind = FRAME_COST_CENTRE};
    if (!json_take(report->input, '{'))
        return false;
    do {
        Slice key;
        if (!json_key(report->input, &key) || !read_centre_member(report, key, &centre))
            return false;
    } while (json_take(report->input, ','));
    hash_index_add(&report->centre_index, hash_pair(0, centre.id), (uint32_t)report->centres.count);
    ARRAY_PUSH(report->centres, centre);
    return json_take(report->input, '}');
}

static bool read_centres(Report *report) {
    if (!json_take(report->input, '['))
        return false;
    if (json_take(report->input, ']'))
        return true;
    do {
        if (!read_centre(report))
            return false;
    } while (json_take(report->input, ','));
    return json_take(report->input, ']');
}

/* The nesting of nodes is unbounded, so the open ones are a chain of parent rows. */
typedef struct {
    uint32_t row;
    size_t depth;
} Cursor;

static inline bool open_node(Report *report, Cursor *cursor) {
    if (!json_take(report->input, '{') || !reader_check_depth(report->reader, ++cursor->depth))
        return false;
    ARRAY_PUSH(report->rows,
               (Row){.id = NO_ID, .parent = cursor->row, .depth = (uint32_t)cursor->depth - 1});
    cursor->row = (uint32_t)(report->rows.count - 1);
    return true;
}

/* Unlike the text report, this one keeps leaves that have no cost at all. They are dropped. */
static inline void close_node(Report *report, Cursor *cursor) {
    const Row *row = &report->rows.items[cursor->row];
    bool is_leaf = cursor->row + 1 == report->rows.count;
    if (is_leaf && !(row->costs[0] | row->costs[1] | row->costs[2]))
        report->rows.count--;
    cursor->row = row->parent;
    cursor->depth--;
}

static inline bool read_node_member(Input *input, Slice key, Row *row) {
    if (slice_is(key, "id"))
        return json_count(input, &row->id);
    if (slice_is(key, "entries"))
        return json_count(input, &row->costs[COST_ENTRIES]);
    if (slice_is(key, "alloc"))
        return json_count(input, &row->costs[COST_BYTES]);
    if (slice_is(key, "ticks"))
        return json_count(input, &row->costs[COST_TICKS]);
    return json_skip_value(input);
}

ALWAYS_INLINE bool shift_member(Slice *text, const char *key, uint64_t *count) {
    if (!slice_starts_with(*text, key))
        return false;
    *text = slice_drop(*text, strlen(key));
    return number_shift(text, count);
}

/* Takes a node's members up to its children in one step, if they are spelled just as GHC does.
 * That is three times as fast as going key by key. */
static inline bool take_usual_members(Input *input, Row *row) {
    enum { LONGEST = 160 };
    Slice text = input_peek(input, LONGEST);
    size_t size = text.size;
    Row read = *row;
    if (!shift_member(&text, "\"id\": ", &read.id) ||
        !shift_member(&text, ", \"entries\": ", &read.costs[COST_ENTRIES]) ||
        !shift_member(&text, ", \"alloc\": ", &read.costs[COST_BYTES]) ||
        !shift_member(&text, ", \"ticks\": ", &read.costs[COST_TICKS]) ||
        !slice_starts_with(text, ", \"children\":"))
        return false;
    *row = read;
    input_skip(input, size - text.size + strlen(", \"children\":"));
    return true;
}

/* After a member, moves on to the next key: of this node, a sibling or an ancestor. */
static inline bool advance(Report *report, Cursor *cursor) {
    Input *input = report->input;
    while (!json_take(input, ',')) {
        if (!json_take(input, '}'))
            return false;
        close_node(report, cursor);
        if (cursor->depth == 0)
            return true;
        if (json_take(input, ','))
            return open_node(report, cursor);
        if (!json_take(input, ']'))
            return false;
    }
    return true;
}

static bool read_tree(Report *report) {
    Input *input = report->input;
    Cursor cursor = {.row = NO_ROW};
    bool going = open_node(report, &cursor);
    while (going && cursor.depth) {
        Row *row = &report->rows.items[cursor.row];
        Slice key = SLICE("children");
        if (!take_usual_members(input, row) && !json_key(input, &key))
            return false;
        if (!slice_is(key, "children"))
            going = read_node_member(input, key, row) && advance(report, &cursor);
        else if (!json_take(input, '['))
            return false;
        else
            going = json_take(input, ']') ? advance(report, &cursor) : open_node(report, &cursor);
    }
    return going;
}

/* The arguments come next and are private, so neither a string that runs on into them nor a
 * second "program" is believed. */
static bool read_program(Report *report) {
    Profile *profile = report->reader->profile;
    Slice program;
    if (!read_text(report, JSON_PATH, &program))
        return false;
    if (!profile->program.size)
        profile->program =
            arena_copy(&profile->storage, slice_basename(slice_split(&program, '"')));
    return true;
}

static bool read_tick_interval(Report *report) {
    uint64_t microseconds = 0;
    if (!json_count(report->input, &microseconds) || microseconds > UINT32_MAX)
        return false;
    metric_set_tick(ghc_column(report->reader->profile, COST_TICKS)->metric, microseconds * 1000);
    return true;
}

static bool read_report_member(Report *report, Slice key) {
    if (slice_is(key, "profile"))
        return read_tree(report);
    if (slice_is(key, "cost_centres"))
        return read_centres(report);
    if (slice_is(key, "total_ticks"))
        return json_count(report->input, &report->totals[COST_TICKS]);
    if (slice_is(key, "total_alloc"))
        return json_count(report->input, &report->totals[COST_BYTES]);
    if (slice_is(key, "tick_interval"))
        return read_tick_interval(report);
    if (slice_is(key, "program"))
        return read_program(report);
    if (slice_is(key, "arguments") || slice_is(key, "rts_arguments"))
        return json_skip_arguments(report->input);
    return json_skip_value(report->input);
}

static bool read_members(Report *report) {
    if (!json_take(report->input, '{'))
        return false;
    do {
        Slice key;
        if (!json_key(report->input, &key) || !read_report_member(report, key))
            return false;
    } while (json_take(report->input, ','));
    return json_take(report->input, '}');
}

/* It quotes nothing, since the text may be the program's arguments. */
static bool explain_syntax(Report *report) {
    enum { NEAR_END = 32 };
    Reader *reader = report->reader;
    if (log_failed(reader->log))
        return false;
    Slice ahead = input_peek(report->input, NEAR_END);
    const char *problem = "the JSON ends early, so the report is cut short";
    if (!slice_is_text(ahead))
        problem = NUL_DAMAGE;
    else if (ahead.size >= NEAR_END || slice_contains(ahead, "}"))
        problem = arena_format(&report->storage, "this is not the JSON of a GHC report, at byte %s",
                               number_grouped(input_offset(report->input), 0).text)
                      .data;
    if (!report->rows.count)
        return READER_ERROR(reader, "%s", problem);
    return reader_damage(reader, input_place(report->input), "%s", problem);
}

static FrameId frame_of_id(Report *report, uint64_t id) {
    HashProbe probe = hash_probe(&report->centre_index, hash_pair(0, id));
    for (uint32_t index; hash_probe_next(&probe, &index);) {
        CostCentre *centre = &report->centres.items[index];
        if (centre->id != id)
            continue;
        if (centre->frame == FRAME_NONE)
            centre->frame = frames_intern(&report->reader->profile->frames, &centre->parts);
        return centre->frame;
    }
    return FRAME_NONE;
}

static bool add_row(Report *report, const Row *row) {
    Reader *reader = report->reader;
    FrameId frame = frame_of_id(report, row->id);
    if (frame == FRAME_NONE) {
        Place place = {report->input->name, 0};
        Slice fault =
            row->id == NO_ID
                ? SLICE("lacks its `id`")
                : arena_format(&report->storage, "has cost centre %" PRIu64 ", which is not listed",
                               row->id);
        if (!reader_damage(reader, place, "a node %s", fault.data))
            return false;
        frame = frames_synthetic(&reader->profile->frames, GHC_LABEL_MISSING);
    }
    descent_enter(&report->descent, row->depth, frame);
    return ghc_add_costs(reader, descent_node(&report->descent), row->costs);
}

static bool add_rows(Report *report) {
    if (report->totals[COST_TICKS] == NO_ID || report->totals[COST_BYTES] == NO_ID)
        return LOG_ERROR(report->reader->log, ((Place){report->input->name, 0}),
                         "this JSON lacks `total_ticks` or `total_alloc`, so it is not a whole "
                         "report from `+RTS -pj`");
    for (size_t i = 0; i < report->rows.count; i++)
        if (!add_row(report, &report->rows.items[i]))
            return false;
    return ghc_reconcile(report->reader, report->totals);
}

/* The offset of the first line that opens a JSON object; a title may stand above it. */
static size_t find_object(Slice head) {
    for (Slice rest = head; rest.size;) {
        Slice line = slice_trim_start(slice_split(&rest, '\n'));
        Slice inside = slice_trim_start(slice_drop(line, 1));
        if (slice_starts_with(line, "{") &&
            (!inside.size || inside.data[0] == '"' || inside.data[0] == '\r'))
            return (size_t)(line.data - head.data);
    }
    return head.size;
}

static void skip_to_object(Input *input) {
    Slice head = input_peek(input, 1);
    size_t start = find_object(head);
    input->line = 1;
    for (size_t i = 0; i < start && start < head.size; i++)
        input->line += *input->next++ == '\n';
}

static bool read_json(Reader *reader) {
    Report report = {.reader = reader,
                     .input = reader->input,
                     .totals = {NO_ID, NO_ID},
                     .descent.trie = &reader->profile->trie};
    ghc_add_columns(reader->profile);
    skip_to_object(reader->input);
    bool is_whole = read_members(&report);
    if (is_whole && json_peek(reader->input))
        log_warning(reader->log, input_place(reader->input),
                    "the text from here on follows a complete report and is ignored");
    bool succeeded = (is_whole || explain_syntax(&report)) && add_rows(&report);
    free(report.rows.items);
    descent_free(&report.descent);
    free(report.centres.items);
    hash_index_free(&report.centre_index);
    arena_free(&report.storage);
    writer_free(&report.text);
    return succeeded;
}

/* Below a title, it takes one of GHC's keys to tell a report from a stack that starts with {. */
static bool detect_json(Slice head) {
    Slice start = slice_take(head, 4096);
    size_t object = find_object(start);
    return object < start.size && (object == 0 || slice_contains(head, "\"cost_centres\""));
}

const Format json_format = {"json", detect_json, read_json, ghc_report_advice, false};
